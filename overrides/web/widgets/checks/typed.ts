// A number, missing words, or a few sentences.
import { all } from "./dom";
import { diagnose, hits, NUMBER_HELP, readNumber, type Target } from "./numbers";
import { type Context, nameOf, type Question, setMark, tally } from "./question";

type Box = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function boxesIn(root: HTMLElement): [Box[], Omit<Question, "missing" | "mark">] {
  const boxes = all<Box>(root, "input, select, textarea");
  return [
    boxes,
    {
      read: () => Object.fromEntries(boxes.map((box) => [nameOf(box), box.value])),
      write(given) {
        for (const box of boxes) box.value = given[nameOf(box)] ?? "";
      },
      readable: () => boxes.map((box) => box.value.trim()).join("; "),
    },
  ];
}

interface NumberKey extends Target {
  unit: string;
  slips: (Target & { name: string })[];
}

export function number({ root, key }: Context<NumberKey>): Question {
  const [[box], shared] = boxesIn(root);
  const readings = () => readNumber(box.value.toLowerCase().replace(key.unit.toLowerCase(), ""));

  return {
    ...shared,
    missing: () => (readings().length ? undefined : NUMBER_HELP),
    mark() {
      const { correct, slip } = diagnose(readings(), key, key.slips);
      setMark(box, correct);
      if (correct || slip >= 0) return { correct, reason: key.slips[slip]?.name };
      if (Math.abs(key.value) <= 1 && hits(readings(), { ...key, percent: true })) {
        return { correct, message: "If you mean a percentage, add the % sign." };
      }
      const isClose = hits(readings(), { ...key, tolerance: Math.abs(key.value) * 0.02 });
      const advice = "That is close. Check your working, and round only at the end.";
      return { correct, message: isClose ? advice : undefined };
    },
  };
}

/** Letter case, spacing, hyphens, accents and a closing full stop do not matter. */
const tidy = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\s'’‘"“”`]|(?<=\p{L})[-–]|\.\s*$/gu, "");

export function blanks({ root, key }: Context<Record<string, string[]>>): Question {
  const [boxes, shared] = boxesIn(root);
  const fits = (typed: string, answer: string) => {
    const exact = readNumber(answer).at(-1);
    if (!exact) return tidy(typed) === tidy(answer);
    const tolerance = Number.isInteger(exact.value) ? 0 : Math.min(exact.rounding, 0.005);
    return hits(readNumber(typed), { value: exact.value, tolerance, percent: exact.isPercent });
  };
  const isRight = (box: Box) =>
    box instanceof HTMLSelectElement
      ? key[nameOf(box)].includes(box.value)
      : key[nameOf(box)].some((answer) => fits(box.value, answer));

  return {
    ...shared,
    missing: () =>
      boxes.every((box) => box.value.trim()) ? undefined : "Fill in every blank first.",
    mark: () => tally(boxes, isRight, "right"),
  };
}

export function written({ root }: Context<null>): Question {
  const [[box], shared] = boxesIn(root);
  const least = Number(box.dataset.words);
  const words = () => box.value.match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  const showCount = () => {
    const count = words() < least ? `${words()} of ${least} words` : `${words()} words`;
    root.querySelector("[data-count]")?.replaceChildren(count);
  };
  box.addEventListener("input", showCount);

  return {
    ...shared,
    write(given) {
      shared.write(given);
      showCount();
    },
    missing: () =>
      words() < least
        ? `Say a little more first: you have ${words()} of ${least} words.`
        : undefined,
    mark: () => ({ correct: true }),
  };
}
