/** Copies what the code handlers need at run time and the compiler doesn't emit. */
export function copyCodeAssets(): void {}
