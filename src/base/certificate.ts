/** What a certificate asserts. `kind` names its checker in `src/certificates/kinds/`. */
export interface Claim {
  readonly kind: string;
  readonly [field: string]: unknown;
}

/** One line of evidence: any JSON value but an object, which would open the next claim. */
export type Step = string | number | readonly unknown[];

/** A proof as plain data: the only thing that solvers and the checker share. */
export interface Certificate {
  readonly claim: Claim;
  readonly steps: Iterable<Step>;
}
