// The independent checker. It is a module of its own so that it loads only for a board that needs it.
import { type Certificate, makeCertificateLines, verifyCertificate } from 'zugzwang/certificates';

export async function isValid(certificate: Certificate): Promise<boolean> {
  return (await verifyCertificate(makeCertificateLines([certificate]))).valid;
}
