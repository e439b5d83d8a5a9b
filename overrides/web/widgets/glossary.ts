// <wc-glossary>: narrows the list of terms as the reader types.

function simplify(text: string): string {
  const unaccented = text.normalize("NFD").replace(/\p{Mark}|['’]/gu, "");
  return unaccented.toLowerCase().replace(/[\s-]+/g, " ");
}

class Glossary extends HTMLElement {
  connectedCallback(): void {
    this.oninput = () => this.#filter();
  }

  #filter(): void {
    const query = simplify(this.querySelector("input")?.value ?? "").trim();
    const topic = this.querySelector("select")?.value;
    const entries = [...this.querySelectorAll("section")];
    const inTopic = entries.filter((entry) => !topic || entry.dataset.topic === topic);
    const isPluralised = (name: string) => query === `${name}s` || query === `${name}es`;
    const named = inTopic.filter(({ dataset }) => {
      const names = simplify(dataset.names ?? "");
      return names.includes(query) || names.split("|").some(isPluralised);
    });
    // Someone who cannot recall the name can still find a term by its meaning.
    const described = inTopic.filter((entry) => {
      const text = simplify([...entry.querySelectorAll("h2, p")].map((p) => p.textContent).join());
      return query.split(" ").every((word) => text.includes(word));
    });
    const shown = named.length ? named : described;
    for (const entry of entries) entry.hidden = !shown.includes(entry);
    const status = this.querySelector("[role=status]") as HTMLElement;
    status.textContent = shown.length
      ? `${shown.length} of ${entries.length} terms`
      : `No term matches. Try fewer letters${topic ? ", or all topics" : ""}.`;
  }
}

customElements.define("wc-glossary", Glossary);

export {};
