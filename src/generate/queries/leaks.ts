// A cut can join the words around it into a query's text, and a person's record can need a sentence that its note has
// come to repeat. That shows only once the copy is planned, and is rare, so the run starts again without those cuts.

/** Nothing was written, since each of these queries would have stood in its own answer. */
export class LeakedQueries extends Error {
  readonly queries: readonly string[];

  constructor(queries: readonly string[]) {
    super("The copy would hold the text of its queries.");
    this.queries = queries;
  }
}

/** `run` is given the queries that have leaked so far. */
export async function retryOnLeaks<Result>(run: (leaked: ReadonlySet<string>) => Promise<Result>): Promise<Result> {
  const leaked = new Set<string>();
  for (;;) {
    try {
      return await run(leaked);
    } catch (error) {
      if (!(error instanceof LeakedQueries) || error.queries.every((query) => leaked.has(query))) throw error;
      for (const query of error.queries) leaked.add(query);
    }
  }
}
