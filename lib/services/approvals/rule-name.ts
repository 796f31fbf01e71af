/** "sending_again" reads "Sending again", and "shadow:outside_window" reads "Shadow: outside window". */
export function nameOfRule(rule: string): string {
  const words = rule.replaceAll("_", " ").replace(":", ": ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
