import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

const FADE_MS = 4000;

export const notice = signal<Notice>();

/** Good news goes away by itself. A problem or an offer stays until it is dismissed or replaced. */
export function notify(news: Notice): void {
  notice.value = news;
  if (news.isProblem || news.action) return;
  setTimeout(() => {
    if (notice.value === news) notice.value = undefined;
  }, FADE_MS);
}
