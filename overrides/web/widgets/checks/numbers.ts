// Numbers as students type them: 0.857, .857, 85.7%, 6/7, 0,857, 35,000, 5e-7.

export interface Reading {
  value: number;
  /** Half a unit in the last place typed; 0 for a fraction, which is exact. */
  rounding: number;
  figures: number;
  isPercent: boolean;
}

export interface Target {
  value: number;
  tolerance: number;
  /** The answer is a percentage, so the sign may be left off. */
  percent?: boolean;
  /** Fewer decimals than the tolerance asks for will not do. */
  strict?: boolean;
}

export const NUMBER_HELP = "Type a number such as 0.25, 25% or 1/4.";

const SPELLINGS: [RegExp, (text: string) => string][] = [
  [/^(\d+\.?\d*|\.\d+)$/, (text) => text],
  [/^\d*,\d+$/, (text) => text.replace(",", ".")],
  [/^[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?$/, (text) => text.replace(/[, ']/g, "")],
  [/^[1-9]\d{0,2}([. ']\d{3})+,\d+$/, (text) => text.replace(/[. ']/g, "").replace(",", ".")],
  [/^[1-9]\d{0,2}(\.\d{3}){2,}$/, (text) => text.replaceAll(".", "")],
];

function decimals(text: string): Reading[] {
  const [, sign, digits = "", power = "0"] = /^([+-]?) ?(.+?)(?:e([+-]?\d+))?$/.exec(text) ?? [];
  return SPELLINGS.filter(([pattern]) => pattern.test(digits)).map(([, tidy]) => {
    const plain = tidy(digits);
    return {
      value: Number(`${sign}${plain}e${power}`),
      rounding: 0.5 * 10 ** (Number(power) - (plain.split(".")[1]?.length ?? 0)),
      figures: plain.replace(".", "").replace(/^0+/, "").length,
      isPercent: false,
    };
  });
}

/** Every value that the text can mean: 1,414 is either 1.414 or 1414. None, if it is no number. */
export function readNumber(typed: string): Reading[] {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/[$£€=≈~]/g, "")
    .replace(/ ?[x×*] ?10\^/, "e")
    .trim();
  const bare = text.replace(/ ?(%|per ?cent)$/, "");
  const [top, bottom, ...rest] = bare.split(/[/÷⁄]| in | out of /).map((part) => part.trim());
  if (rest.length) return [];
  const readings =
    bottom === undefined
      ? decimals(top)
      : decimals(top).flatMap((above) =>
          decimals(bottom).map(({ value }) => ({
            ...above,
            value: above.value / value,
            rounding: 0,
          })),
        );
  const finite = readings.filter(({ value }) => Number.isFinite(value));
  return bare === text ? finite : finite.map(asPercent);
}

export function asPercent({ value, rounding, figures }: Reading): Reading {
  return { value: value / 100, rounding: rounding / 100, figures, isPercent: true };
}

/** Whether a reading is within tolerance, or is the target correctly rounded to 2 figures or more. */
export function hits(readings: Reading[], target: Target): boolean {
  const unsigned = target.percent ? readings.filter(({ isPercent }) => !isPercent) : [];
  return [...readings, ...unsigned.map(asPercent)].some(({ value, rounding, figures }) => {
    const allowed = Math.max(target.tolerance, target.strict || figures < 2 ? 0 : rounding);
    return Math.abs(value - target.value) <= allowed + Math.abs(target.value) * 1e-12;
  });
}

/** `slip` is the place of the expected wrong number that was typed, or -1. */
export function diagnose(readings: Reading[], answer: Target, slips: Target[]) {
  if (hits(readings, { ...answer, strict: true })) return { correct: true, slip: -1 };
  // An expected mistake wins over an answer that is right only once rounded.
  const slip = slips.findIndex((each) => hits(readings, { ...each, percent: answer.percent }));
  return { correct: slip < 0 && hits(readings, answer), slip };
}
