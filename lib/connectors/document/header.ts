import { z } from "zod";

export const HeaderName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, { error: "Must be the name of a header" });

export const HeaderValue = z.string().regex(/^[\x20-\x7e]*$/, { error: "Must be one line of ASCII" });

const CREDENTIAL = /^(proxy-)?authorization$|^cookie$|(api|access|auth)[-_]?(key|token)$|secret|password/i;
const ROUTING = /^(host|content-length|transfer-encoding|connection|upgrade)$/i;

/** A header that a document may set in the open. */
export const PlainHeaderName = HeaderName.refine((name) => !CREDENTIAL.test(name), {
  error: "A credential belongs under identity, where the vault holds it",
}).refine((name) => !ROUTING.test(name), { error: "This header cannot be set" });
