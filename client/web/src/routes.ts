import type { ComponentType } from "preact";

/** `id` is what follows the page's name in the path, such as a room's code. */
export type Page = ComponentType<{ id: string }>;

/** All pages come in one script, and each one's modules run when it is first opened. */
export const ROUTES: [path: RegExp, load: () => Promise<Page>][] = [
  [/^\/$/, async () => (await import("./home/Home")).Home],
  [/^\/watch\/([^/]+)$/, async () => (await import("./watch/Watch")).Watch],
  [/^\/overlay\/([^/]+)$/, async () => (await import("./watch/Overlay")).Overlay],
  [/^\/replay\/([^/]+)$/, async () => (await import("./replay/Replay")).Replay],
  [/^\/challenge\/([^/]+)$/, async () => (await import("./challenge/Challenge")).Challenge],
  [/^\/r\/([^/]+)\/?$/, async () => (await import("./room/RoomPage")).RoomPage],
  [/^\/rules\/?$/, async () => (await import("./rules/Rules")).Rules],
  [/^\/learn\/?$/, async () => (await import("./learn/Learn")).Learn],
  [/^\/daily(?:\/([^/]+))?\/?$/, async () => (await import("./daily/Daily")).Daily],
  [/^\/groups\/?$/, async () => (await import("./groups/Groups")).Groups],
  [/^\/groups\/([^/]+)$/, async () => (await import("./groups/GroupPage")).GroupPage],
  [/^\/join\/([^/]+)$/, async () => (await import("./groups/Join")).Join],
  [/^\/me\/?$/, async () => (await import("./profile/Profile")).Profile],
  [/^\/link\/?$/, async () => (await import("./profile/LinkPage")).LinkPage],
];
