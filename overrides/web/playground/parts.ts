// Small templates that the playground's parts share. Lit writes every value as text.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

export const amount = (n: number, noun: string): string =>
  `${n.toLocaleString("en-GB")} ${noun}${n === 1 ? "" : "s"}`;

export const action = (name: string, act: () => void, look = "", label?: string) =>
  html`<button type="button" class="wc-button ${look}" aria-label=${label ?? nothing}
    @click=${act}>${name}</button>`;

export const option = (value: string, text: string, chosen: string) =>
  html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;

export function menu(label: string, options: unknown, choose: (value: string) => void) {
  const onChange = ({ target }: Event) => choose((target as HTMLSelectElement).value);
  return html`<label>${label}<select aria-label=${label} @change=${onChange}>${options}</select></label>`;
}

export const notes = (texts: string[] = []) =>
  texts.length
    ? html`<ul class="wc-notes">${texts.map((text) => html`<li>${text}</li>`)}</ul>`
    : nothing;
