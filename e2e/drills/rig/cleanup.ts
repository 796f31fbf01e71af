type Release = () => unknown;

const open = new Set<Cleanup>();

/** Releases what was acquired, last first, whether its owner ends well, ends badly or is interrupted. */
export class Cleanup {
  private readonly releases: Release[] = [];

  add(release: Release): void {
    this.releases.push(release);
    open.add(this);
  }

  async run(): Promise<void> {
    for (let release = this.releases.pop(); release; release = this.releases.pop()) {
      try {
        await release();
      } catch (error) {
        console.error("Could not clean up:", error);
      }
    }
    open.delete(this);
  }
}

export async function cleanUpEverything(): Promise<void> {
  // A set's iterator also visits what is acquired meanwhile.
  for (const cleanup of open) await cleanup.run();
}
