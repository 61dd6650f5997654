/** A list of whole numbers that doubles its room as it grows. */
export class IntList {
  /** Longer than the list, and replaced when the list outgrows it. */
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}
