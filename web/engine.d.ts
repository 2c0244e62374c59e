// What wasm-bindgen makes of `src/worker/mod.rs`.

export interface Answer {
  status(): number;
  mediaType(): string;
  intoBody(): Uint8Array<ArrayBuffer>;
}

export function answer(method: string, path: string, query: string, body: Uint8Array): Answer;

/** Only the first call does anything. */
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
