/**
 * The database's time, which all deadlines use, without a query for each reading. Statements report it in
 * passing; it was read at some point between their departure and their return, which gives two bounds.
 */
export class DatabaseClock {
  private leastOffsetMs = Date.now() - performance.now();
  private mostOffsetMs = this.leastOffsetMs;

  async observe<Answer extends { nowMs: number }>(statement: () => Promise<Answer>): Promise<Answer> {
    const sentAt = performance.now();
    const answer = await statement();
    const least = answer.nowMs - performance.now();
    const most = answer.nowMs + 1 - sentAt;
    // A slow statement says less than we knew, and taking its word would make time run backwards.
    // Only a reading that contradicts our bounds, because a clock drifted or was set, replaces them.
    const agrees = least <= this.mostOffsetMs && most >= this.leastOffsetMs;
    this.leastOffsetMs = agrees ? Math.max(least, this.leastOffsetMs) : least;
    this.mostOffsetMs = agrees ? Math.min(most, this.mostOffsetMs) : most;
    return answer;
  }

  /** It is at least this late. Use it to say that a moment has passed. */
  nowMs(): number {
    return Math.floor(performance.now() + this.leastOffsetMs);
  }

  /** It is at most this late. Use it to say that there is still time. */
  latestMs(): number {
    return Math.ceil(performance.now() + this.mostOffsetMs);
  }
}
