// Writing a figure's state as Python.

type Value = string | number | boolean | null | readonly Value[];

/** A Python literal. Whatever a student typed stays text: JSON's escapes are Python's too. */
export function literal(value: Value): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "object") return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value);
}
