import type { ComponentType } from "preact";
import { Home } from "./home/Home";
import { RoomPage } from "./room/RoomPage";

/** `id` is what follows the page's name in the path, such as a room's code. */
export type Page = ComponentType<{ id: string }>;

/**
 * Who sees a page on a private server, apart from its players. An `open` page shows only what its
 * link names, or nothing of anybody's. An `invitation` tries to admit its visitor as it opens.
 */
export type Access = "open" | "invitation";

/** The home page and the room come with the first script. Other pages load when they are opened. */
export const ROUTES: [path: RegExp, load: () => Promise<Page>, access?: Access][] = [
  [/^\/$/, async () => Home],
  [/^\/watch\/([^/]+)$/, async () => (await import("./watch/Watch")).Watch, "open"],
  [/^\/overlay\/([^/]+)$/, async () => (await import("./watch/Overlay")).Overlay, "open"],
  [
    /^\/screen(?:\/([^/]+))?\/?$/,
    async () => (await import("./screen/BigScreen")).BigScreen,
    "open",
  ],
  [/^\/replay\/([^/]+)$/, async () => (await import("./replay/Replay")).Replay, "open"],
  [/^\/match\/([^/]+)\/?$/, async () => (await import("./match/MatchPage")).MatchPage, "open"],
  [/^\/challenge\/([^/]+)$/, async () => (await import("./challenge/Challenge")).Challenge, "open"],
  [/^\/r\/([^/]+)\/?$/, async () => RoomPage, "invitation"],
  [/^\/rules\/?$/, async () => (await import("./rules/Rules")).Rules, "open"],
  [/^\/learn\/?$/, async () => (await import("./learn/Learn")).Learn, "open"],
  [/^\/daily(?:\/([^/]+))?\/?$/, async () => (await import("./daily/Daily")).Daily],
  [/^\/groups\/?$/, async () => (await import("./groups/Groups")).Groups],
  [/^\/groups\/([^/]+)$/, async () => (await import("./groups/GroupPage")).GroupPage],
  [/^\/join\/([^/]+)$/, async () => (await import("./groups/Join")).Join, "open"],
  [/^\/me\/?$/, async () => (await import("./profile/Profile")).Profile],
  [/^\/link\/?$/, async () => (await import("./profile/LinkPage")).LinkPage, "open"],
];

export const routeTo = (path: string) => ROUTES.find(([pattern]) => pattern.test(path));
