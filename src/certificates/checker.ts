import type { Claim, Step } from '../base/certificate.js';

/** The reason why a certificate is not accepted. */
export class Refusal extends Error {}

/** Checks one claim against its steps. It returns the claim as a sentence, or throws a `Refusal`. */
export type Checker = (claim: Claim, steps: readonly Step[]) => string;
