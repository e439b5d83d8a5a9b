// Keeps snapshots (see snapshot.ts) in the browser's cache. They are made on this device and never
// downloaded. Losing one costs only time, so every failure here is ignored.
import { siteRoot } from "../site";
import type { Recipe, SavedSnapshot } from "./protocol";

const open = async () => caches.open(`whichclass-snapshots ${siteRoot.pathname}`);
const addressOf = ({ id }: Recipe) => new URL(`snapshot-${id}`, siteRoot).href;

type Maker = (recipe: Recipe) => Promise<SavedSnapshot>;

export class SavedSnapshots {
  private readonly saved = new Map<Recipe, SavedSnapshot>();
  private readonly tried = new Set<Recipe>();
  private making = Promise.resolve();

  constructor(private readonly recipes: Recipe[]) {}

  /** Finds this runtime's snapshots, and deletes those of earlier ones. */
  async look(): Promise<void> {
    try {
      const cache = await open();
      for (const request of await cache.keys()) {
        const recipe = this.recipes.find((each) => addressOf(each) === request.url);
        const response = recipe && (await cache.match(request));
        if (!response) await cache.delete(request);
        else {
          const links = response.headers.get("Links") ?? "";
          this.saved.set(recipe, { memory: await response.blob(), links });
        }
      }
    } catch {}
  }

  /** The largest that holds nothing beyond these layers. */
  best(layers: string[]): [Recipe, SavedSnapshot] | undefined {
    const recipe = this.within(layers).findLast((each) => this.saved.has(each));
    return recipe && [recipe, this.saved.get(recipe) as SavedSnapshot];
  }

  /** Makes and keeps, one at a time, those that are missing for these layers. */
  complete(layers: string[], make: Maker): Promise<void> {
    this.making = this.making.then(() => this.makeMissing(layers, make));
    return this.making;
  }

  private async makeMissing(layers: string[], make: Maker): Promise<void> {
    for (const recipe of this.within(layers).reverse()) {
      if (this.saved.has(recipe) || this.tried.has(recipe)) continue;
      this.tried.add(recipe);
      try {
        const cache = await open();
        const { memory, links } = await make(recipe);
        await cache.put(addressOf(recipe), new Response(memory, { headers: { Links: links } }));
        await this.look();
      } catch {}
    }
  }

  /** After a crash, the next start takes no short cut. */
  distrust(): void {
    for (const recipe of this.saved.keys()) {
      open()
        .then((cache) => cache.delete(addressOf(recipe)))
        .catch(() => {});
    }
    this.saved.clear();
  }

  private within(layers: string[]): Recipe[] {
    return this.recipes.filter((recipe) => recipe.layers.every((name) => layers.includes(name)));
  }
}
