// As much of Node-RED's editor and of jQuery as Sluice uses.

/** An object of a flow file, or the editor's live form of it. */
interface FlowItem extends Values {
  id: string;
  type: string;
  z?: string;
  name?: string;
  label?: string;
  outputs?: number;
  locked?: boolean;
}

interface NodeDefinition extends Values {
  defaults: Record<string, Values>;
  credentials?: Record<string, { type: string }>;
  oneditprepare?(this: FlowItem): void;
  oneditsave?(this: FlowItem): unknown;
  oneditcancel?(this: FlowItem): void;
}

interface CodeEditor {
  getValue(): string;
  on(event: "change", listener: () => void): void;
  resize(): void;
  destroy(): void;
}

interface Notice {
  close(): void;
}

interface Button {
  text: string;
  class?: string;
  click(): void;
}

interface Wrapped {
  0: HTMLElement;
  typedInput(options: Values): Wrapped;
  typedInput(part: "type" | "value"): string;
  typedInput(part: "type" | "value", value: string): void;
  on(event: string, listener: () => void): Wrapped;
}

interface Exchange extends PromiseLike<unknown> {
  status: number;
  responseJSON?: { code?: string; message?: string; problems?: { node: string | null; message: string }[] };
  setRequestHeader(name: string, value: string): void;
  fail(listener: () => void): void;
}

declare const $: {
  (element: HTMLElement): Wrapped;
  ajax(options: Values): Exchange;
  ajaxSetup(options: Values): void;
  extend<Copy>(deep: true, target: object, source: Copy): Copy;
  ajaxPrefilter(filter: (options: { url: string; type: string }, given: unknown, exchange: Exchange) => void): void;
};

declare const RED: {
  init(options: Values): void;
  notify(message: string | Wrapped, options?: { type?: string; fixed?: boolean; buttons?: Button[] }): Notice;
  actions: { invoke(name: string, ...parameters: unknown[]): void };
  comms: {
    subscribe(topic: string, listener: () => void): void;
    unsubscribe(topic: string, listener: () => void): void;
  };
  events: { on(name: string, listener: (subject: FlowItem) => void): void };
  editor: {
    createEditor(options: Values): CodeEditor;
    edit(node: FlowItem, ...rest: unknown[]): void;
    editText(options: Values): void;
    mermaid: { render(...where: unknown[]): Promise<unknown> };
  };
  history: { pop(): void };
  nodes: {
    registerType(type: string, definition: NodeDefinition): void;
    getType(type: string): NodeDefinition | undefined;
    node(id: string): FlowItem | undefined;
    workspace(id: string | undefined): FlowItem | undefined;
    filterNodes(filter: { z?: string; type?: string }): FlowItem[];
    getAllUpstreamNodes(node: FlowItem): FlowItem[];
    import(items: FlowItem[] | FlowItem | string, options?: Values): unknown;
    createCompleteNodeSet(options?: Values): FlowItem[];
    createExportableNodeSet(nodes: FlowItem[], options?: Values): FlowItem[];
    originalFlow(items?: FlowItem[]): FlowItem[] | undefined;
    removeWorkspace(id: string): void;
    subflow(id: string): FlowItem | undefined;
    dirty(isDirty?: boolean): boolean;
  };
  sidebar: { addTab(options: Values): void; show(id: string): void };
  subflow: { removeSubflow(id: string): void };
  tray: { show(options: Values): void; close(): void };
  user: { hasPermission(permission: string): boolean };
  utils: {
    renderMarkdown(text: string): string;
    getNodeLabel(node: FlowItem, orElse: string): string;
    validateTypedProperty(text: string, form: string): boolean;
  };
  view: { redraw(everything?: boolean): void; reveal(id: string): void };
  workspaces: { active(): string; show(id: string): void; remove(tab: FlowItem): void };
};
