import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";
import tls from "node:tls";
import { onTestFinished, vi } from "vitest";

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (hex: string) => der(0x06, Buffer.from(hex, "hex"));
const time = (text: string) => der(0x18, Buffer.from(text));

const ECDSA_WITH_SHA256 = sequence(objectId("2a8648ce3d040302"));
const COMMON_NAME = objectId("550403");

/** A new self-signed certificate for `localhost`, and so not for 127.0.0.1. Node can read one, but not make one. */
export function localhostCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, Buffer.from("localhost")))));
  const serial = der(0x02, Buffer.from([1]));
  const validity = sequence(time("20200101000000Z"), time("99991231235959Z"));
  const subjectKey = publicKey.export({ type: "spki", format: "der" });
  const signed = sequence(serial, ECDSA_WITH_SHA256, name, validity, name, subjectKey);
  const signature = der(0x03, Buffer.from([0]), sign("sha256", signed, privateKey));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
    cert: new X509Certificate(sequence(signed, ECDSA_WITH_SHA256, signature)).toString(),
  };
}

/** Until the test ends, as NODE_EXTRA_CA_CERTS would from a process's start. */
export function trust({ cert }: { cert: string }) {
  const create = tls.createSecureContext;
  const spy = vi
    .spyOn(tls, "createSecureContext")
    .mockImplementation((options) => create({ ...options, ca: cert }));
  onTestFinished(() => spy.mockRestore());
}
