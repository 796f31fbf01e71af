/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

/** The outcome of `npm test`: a check counts as one, and a suite as its tests. */
export class Tally {
  /** @type {Counts} */
  counts = { passed: 0, failed: 0, skipped: 0 };
  /** @type {string[]} */
  notes = [];

  /**
   * @param {string} name
   * @param {boolean} succeeded
   * @param {Counts} [tests]
   */
  record(name, succeeded, tests = { passed: Number(succeeded), failed: 0, skipped: 0 }) {
    // A suite can fail with no failing test, as when a file does not load.
    const failed = Math.max(tests.failed, Number(!succeeded));
    this.counts.passed += tests.passed;
    this.counts.failed += failed;
    this.counts.skipped += tests.skipped;
    if (failed > 0) this.notes.push(`Failed: ${name}.`);
    if (tests.skipped > 0) this.notes.push(`Skipped: ${tests.skipped} of the tests in ${name}.`);
  }

  /** @param {string} what */
  skip(what) {
    this.counts.skipped += 1;
    this.notes.push(`Skipped: ${what}.`);
  }

  /** @param {{ inCi: boolean }} where */
  conclude({ inCi }) {
    const { passed, failed, skipped } = this.counts;
    const refused = inCi && skipped > 0;
    const total = `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
    const lines = [...this.notes, ...(refused ? ["In CI nothing may be skipped."] : []), total];
    return { succeeded: failed === 0 && !refused, summary: lines.join("\n") };
  }
}
