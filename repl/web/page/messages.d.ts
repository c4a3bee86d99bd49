// What the page and the Go program say to each other. ../messages.go explains the fields.

interface Block { kind: string; text: string; svg?: string; more?: string; rest?: string }
interface Choice { value: string; label: string }
interface Menus { labels: Record<string, string>; lessons: Choice[]; versions: Choice[] }
interface Typing { head: string; completed: string; choices: string[] | null; hint: string }

interface State {
  prompt: string;
  offer: string;
  lesson: string;
  version: string;
  keys: string[] | null;
  key: number;
  plain: boolean;
  picture: Block;
}

interface Update {
  done?: boolean;
  clear?: boolean;
  blocks?: Block[];
  state?: State;
  menus?: Menus;
  typing?: Typing;
  history?: string;
  script?: string;
  download?: { name: string; text: string };
  progress?: object;
}

// In the worker, from Go's wasm_exec.js and from ../worker/main.go.
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function receive(request: string, bytes: Uint8Array): void;
