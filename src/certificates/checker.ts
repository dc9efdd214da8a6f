import type { Claim, Step } from '../base/certificate.js';

/** The reason why a certificate is not accepted. */
export class Refusal extends Error {}

/** Checks one claim against its steps. It returns the claim as a sentence, or throws a `Refusal`. */
export type Checker = (claim: Claim, steps: readonly Step[]) => string;

/** A claim whose steps are still being read. `check` ends as a `Checker` does. */
export interface OpenClaim {
  add(step: Step): void;
  check(): string;
}

/** A file of kinds/ takes its steps all at once, or one by one. */
export type Kind = { readonly check: Checker } | { open(claim: Claim): OpenClaim };
