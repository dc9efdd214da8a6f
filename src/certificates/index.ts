export type { Certificate, Claim, Step } from '../base/certificate.js';
export { makeCertificateLines } from './format.js';
export { type Verification, verifyCertificate } from './verify.js';
