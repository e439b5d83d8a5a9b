// Numbers as a reader sees them. A ratio of nothing (NaN or null) reads "undefined".

type Quantity = number | null;

// Making a formatter is slow, and a drag formats hundreds of numbers.
const formatters: Intl.NumberFormat[] = [];

/** 1234.5 as "1,234.50". */
export function fixed(value: Quantity, digits = 2): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  formatters[digits] ??= new Intl.NumberFormat("en-GB", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  return formatters[digits].format(value).replace("-", "−");
}

export function whole(value: Quantity): string {
  return fixed(value, 0);
}

/** 0.857 as "85.7%". */
export function percent(value: Quantity, digits = 1): string {
  return value === null || Number.isNaN(value) ? "undefined" : `${fixed(100 * value, digits)}%`;
}

export function dollars(value: number): string {
  return `${value < 0 ? "−" : ""}$${whole(Math.abs(value))}`;
}

/** "1 vote", "3 votes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}
