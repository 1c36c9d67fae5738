// The parts of Claude Code's mod interface that the band uses.
declare module "claude-code" {
  type Element = object;
  type Draw<Props> = (props: Props) => Element;

  interface BandEvent {
    props: { isWorking: boolean; hasSurvey: boolean; maxRows: number };
  }

  export interface EngineInterface {
    http: {
      fetch(url: string, init: { method: string; body: string; socketPath: string }): Promise<{ text: string }>;
    };
    ui: {
      invalidate(event: "ui.render"): void;
      resolve(e: BandEvent): {
        Box: Draw<{ flexDirection?: "column"; flexWrap?: "wrap"; columnGap?: number; children: Element[] }>;
        Text: Draw<{ dimColor?: boolean; children: string }>;
        Button: Draw<{ key: string; label: string; hotkey: string; plain: true; onPress: () => void }>;
      };
    };
  }

  type Hook = ($: EngineInterface, e: BandEvent, next: (e: BandEvent) => Promise<Element>) => Promise<Element>;
  export type Register = (on: (event: "ui.render", match: { component: "AbovePrompt" }, hook: Hook) => void) => void;
}
