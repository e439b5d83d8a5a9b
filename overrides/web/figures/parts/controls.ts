// Controls for a `.wc-controls` row. Each shows the value that it is given and reports changes.
import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";

interface Slider {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** The value as shown and spoken, if not the bare number. */
  text?: string;
  onChange(value: number): void;
}

export function slider({ label, value, min, max, step = 1, text, onChange }: Slider) {
  return html`<label class="wc-slider">
    <span class="wc-control-name">${label} <b aria-hidden="true">${text ?? value}</b></span>
    <input type="range" min=${min} max=${max} step=${step} .value=${live(String(value))}
      aria-valuetext=${text ?? value} style="--filled:${(value - min) / (max - min)}"
      @input=${(event: Event) => onChange((event.target as HTMLInputElement).valueAsNumber)}>
  </label>`;
}

interface Choice<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, name: string])[];
  onChange(value: Value): void;
}

/** A row of joined buttons, of which one is chosen. */
export function choice<Value>({ label, value, options, onChange }: Choice<Value>) {
  // Radio buttons get their arrow keys from sharing a name, and a form keeps that name local.
  return html`<form class="wc-choice" @submit=${(event: Event) => event.preventDefault()}>
    <span class="wc-control-name" aria-hidden="true">${label}</span>
    <span class="wc-segments" role="radiogroup" aria-label=${label}>${options.map(
      ([option, name]) => html`<label><input type="radio" name="choice"
        .checked=${live(option === value)} @change=${() => onChange(option)}>${name}</label>`,
    )}</span>
  </form>`;
}

interface Stepper {
  /** Counted from 0. */
  step: number;
  /** What each step is called. */
  names: readonly string[];
  onChange(step: number): void;
}

/** Back and Next around the step's name, above a track of all the steps. The last offers Replay. */
export function stepper({ step, names, onChange }: Stepper): TemplateResult {
  const next = (step + 1) % names.length;
  // Not `disabled`, which would drop the keyboard's focus on reaching the first step.
  return html`<div class="wc-stepper">
    <button type="button" class="wc-button" aria-disabled=${step === 0}
      @click=${() => onChange(Math.max(0, step - 1))}>Back</button>
    <div>
      <b>${names[step]}</b>
      <span class="wc-track" aria-hidden="true">${names.map(
        (name, index) => html`<i title=${name} class=${index <= step ? "wc-reached" : ""}
          @click=${() => onChange(index)}></i>`,
      )}</span>
    </div>
    <button type="button" class="wc-button wc-primary"
      @click=${() => onChange(next)}>${next ? "Next" : "Replay"}</button>
  </div>`;
}
