const IDENTITY = /^identity:.*(\r?\n[ \t].*)*/m;
const IN_PLACE_OF_A_REFERENCE = /\b(key|token|password|client_secret|refresh_token):[ \t]+[^\s{]/;

const ANYWHERE = [
  /:\/\/[^\s/:@]+:[^\s/@]+@/,
  /^[ \t]*["']?(authorization|cookie|[\w-]*(api|access|auth)-(key|token))["']?:[ \t]+\S/im,
  // Where a secret's name belongs, something that cannot be one.
  /^[ \t]*(secret|for_reads):[ \t]+(?!\{|""|[a-z][a-z\d_.-]{0,63}\s*(#|$))\S/m,
];

/** Whether a secret seems to have been pasted into a draft. It goes by the text, which may not be readable yet. */
export function holdsSecret(text: string): boolean {
  const identity = IDENTITY.exec(text)?.[0] ?? "";
  return IN_PLACE_OF_A_REFERENCE.test(identity) || ANYWHERE.some((pattern) => pattern.test(text));
}
