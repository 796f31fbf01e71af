/** A value that outlasts a reload. Where the browser blocks storage, it lasts as long as the page. */
export function remembered<Value>(name: string) {
  let inMemory: Value | null = null;
  return {
    get(): Value | null {
      try {
        return inMemory ?? JSON.parse(localStorage.getItem(name) ?? "null");
      } catch {
        return null;
      }
    },
    set(value: Value | null): void {
      try {
        if (value === null) localStorage.removeItem(name);
        else localStorage.setItem(name, JSON.stringify(value));
        inMemory = null;
      } catch {
        inMemory = value;
      }
    },
  };
}
