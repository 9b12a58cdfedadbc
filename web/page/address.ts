// The address ends in #PATH=VALUE&…, which acts as --set and follows the controls.

/** In milliseconds. Safari refuses an address that changes more often. */
const interval = 350;

export class Address {
  private wanted?: string;
  private isResting = false;

  /** What it asks for. A part that is not properly encoded is left as it is, for the engine to refuse. */
  settings(): string[] {
    const decoded = (part: string) => {
      try {
        return decodeURIComponent(part);
      } catch {
        return part;
      }
    };
    this.wanted = undefined;
    return location.hash.slice(1).split("&").filter(Boolean).map(decoded);
  }

  follow(settings: [string, string][]): void {
    this.wanted = settings.map((setting) => setting.map(encodeURIComponent).join("=")).join("&");
    this.update();
  }

  private update(): void {
    if (this.isResting || this.wanted === undefined || this.wanted === location.hash.slice(1)) {
      return;
    }
    try {
      history.replaceState(null, "", location.href.split("#")[0] + (this.wanted && "#" + this.wanted));
    } catch {
      return; // A frame that is sandboxed, or has no address, may not change it.
    }
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      this.update();
    }, interval);
  }
}
