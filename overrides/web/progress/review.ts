// <wc-review>: asks the cards that a student has seen and the questions that they missed.
import { button, element } from "../widgets/dom";
import { type Item, loadQuestions } from "./catalogue";
import { lessonLink, question } from "./question";
import { inAskingOrder, REASONS, type Turn, turnOf } from "./schedule";
import { onSettled } from "./storage";
import { answersTo, loadWork } from "./store";
import {
  actions,
  type Course,
  count,
  headline,
  LiveElement,
  loadCourse,
  panel,
  paragraph,
  whenLoaded,
} from "./views";

type Scheduled = Item & Turn & { page: string };

const ROUND = 15;
const LABELS: Record<Turn["reason"], [one: string, several: string]> = {
  confident: ["You were sure of this, and missed it", "that you were sure of, and missed"],
  missed: ["You missed this last time", "that you missed last time"],
  due: ["Due for another look", "due for another look"],
  new: ["New to your review", "new to your review"],
};

function scheduled({ items }: Course): Scheduled[] {
  const now = Date.now();
  const all = [...items].flatMap(([page, onPage]) =>
    onPage.flatMap((item) => {
      const answers = answersTo(page, item.id);
      const isSeenCard = item.kind === "card" && (answers.length || loadWork(page, item.id));
      const canRedo = item.asked || item.kind === "drill";
      const isMissed = canRedo && answers.some(({ correct }) => !correct);
      return isSeenCard || isMissed ? [{ ...item, page, ...turnOf(answers, now) }] : [];
    }),
  );
  return all.sort(inAskingOrder);
}

class Review extends LiveElement {
  private course!: Course;
  private isAsking = false;

  protected start(signal: AbortSignal): void {
    whenLoaded(this, loadCourse, (course) => {
      this.course = course;
      onSettled(() => this.isAsking || this.contains(document.activeElement) || this.sum(), signal);
      this.sum();
    });
  }

  private sum(lastRound = ""): void {
    this.isAsking = false;
    const all = scheduled(this.course);
    const due = all.filter((turn) => turn.due <= Date.now());
    const askable = all.filter(({ asked }) => asked);
    const [now, elsewhere] = [due.filter(({ asked }) => asked), due.filter(({ asked }) => !asked)];
    const parts = now.length ? this.waiting(now) : this.resting(askable, elsewhere.length > 0);
    if (lastRound) parts.splice(1, 0, paragraph("", lastRound));
    if (elsewhere.length) {
      const links = elsewhere.map((item) => element("li", {}, lessonLink(item, item.title)));
      parts.push(paragraph("", "Practise these drills again in their lessons:"));
      parts.push(element("ul", {}, ...links));
    }
    this.replaceChildren(panel(...parts));
    if (lastRound) parts[0].focus();
  }

  private waiting(due: Scheduled[]): HTMLElement[] {
    const rows = REASONS.flatMap((reason) => {
      const { length } = due.filter((turn) => turn.reason === reason);
      return length ? [element("li", {}, `${length} ${LABELS[reason][1]}`)] : [];
    });
    const name = due.length > ROUND ? `Review the first ${ROUND}` : "Start review";
    const begin = button(name, () => this.begin(due), "wc-primary");
    return [headline(`${due.length} to review`), element("ul", {}, ...rows), actions(begin)];
  }

  private resting(later: Scheduled[], hasDrills: boolean): HTMLElement[] {
    if (!later.length) {
      const how =
        "Turn over a flip-card in any lesson and it will appear here. " +
        "So will any question that you miss.";
      return [headline(hasDrills ? "No cards yet" : "Nothing to review yet"), paragraph("", how)];
    }
    const [next] = later;
    const day = new Date(next.due).toLocaleDateString("en-GB", { dateStyle: "full" });
    return [
      headline("You are up to date"),
      paragraph("", `Your review holds ${count(later.length, "item")}. Come back on ${day}.`),
      actions(button("Practise now anyway", () => this.begin(later))),
    ];
  }

  private begin(turns: Scheduled[]): void {
    this.isAsking = true;
    whenLoaded(this, loadQuestions, (html) => this.ask(html, turns.slice(0, ROUND), 0, []));
  }

  private ask(html: Record<string, string>, round: Scheduled[], at: number, marks: boolean[]) {
    const turn = round[at];
    const finish = () => {
      const right = marks.filter(Boolean).length;
      this.sum(marks.length ? `Last round: ${right} of ${marks.length} right.` : "None answered.");
    };
    const onward = () => (at + 1 < round.length ? this.ask(html, round, at + 1, marks) : finish());
    const next = button("Skip", onward);
    const asked = question(html, turn, "review");
    const note = (event: Event) => {
      marks.push((event as CustomEvent).detail.correct);
      next.textContent = at + 1 < round.length ? "Next" : "Finish";
      next.classList.add("wc-primary");
      if (turn.kind === "card") onward();
    };
    asked.addEventListener("answered", note, { once: true });
    const place = headline(`${at + 1} of ${round.length}`);
    const source = lessonLink(turn, this.course.titles.get(turn.page) ?? "Glossary");
    const why = paragraph("wc-small-print", `${LABELS[turn.reason][0]} · From `, source);
    this.replaceChildren(
      place,
      why,
      asked,
      actions(next, button("Stop for now", finish, "wc-quiet")),
    );
    place.focus();
  }
}

customElements.define("wc-review", Review);
