const REWORDINGS: [RegExp, string][] = [
  [/^Too small: expected string to have >=1 characters$/, "Must not be empty"],
  [/^Too small: expected array to have >=1 items$/, "Must have at least one"],
  [/^Too small: expected (?:number|int) to be >=(\S+)$/, "Must be at least $1"],
  [/^Too small: expected (?:number|int) to be >(\S+)$/, "Must be more than $1"],
  [/^Too big: expected (?:number|int) to be <=(\S+)$/, "Must be at most $1"],
  [/^Too big: expected \w+ to have <=(\d+ \w+)$/, "Must have at most $1"],
  [/^Invalid input: expected number, .*/, "Must be a number"],
  [/^Invalid input: expected int, .*/, "Must be a whole number"],
  [/^Invalid input: expected string, .*/, "Must be text"],
  [/^Invalid input: expected boolean, .*/, "Must be true or false"],
  [/^Invalid input: expected array, .*/, "Must be a list"],
];

/** The schema's stock complaints are a programmer's. These are shown under a form's fields. */
export function inPlainWords(message: string): string {
  return REWORDINGS.reduce((words, [stock, plain]) => words.replace(stock, plain), message);
}
