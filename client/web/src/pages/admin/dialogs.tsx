// What an admin can do to a player. Each dialog calls `onDone` once the server has done it.
import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { showCode, signInPath } from "../../browser/paths";
import { preferences } from "../../browser/preferences";
import { sentences } from "../../language/format";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { linkTo, recheckSession } from "../../net/session";
import { Ask } from "../../widgets/Ask";
import { Failure, useAction } from "../../widgets/action";
import { Switch } from "../../widgets/Choices";
import { CopyButton } from "../../widgets/CopyButton";
import { Dialog } from "../../widgets/Dialog";
import { QrCode } from "../../widgets/QrCode";
import type { Named, PlayerFacts } from "../../wire";

export interface DialogProps<Who = Named> {
  who: Who;
  onDone: () => void;
  onClose: () => void;
}

const pathOf = ({ player }: Named) => ({ player_id: player });

/** What a merge would move, or a deletion take away. */
export function belongings(who: PlayerFacts): string {
  const [results, groups, devices] = [who.results, who.groups.length, who.devices.length];
  return t`Results: ${results}. Groups: ${groups}. Devices: ${devices}.`;
}

export function SignInLink({ who, onClose }: DialogProps) {
  const [code, setCode] = useState("");
  const making = useAction(async () => {
    const path = pathOf(who);
    setCode((await request("POST", "/api/admin/players/{player_id}/link", { path })).code);
  });
  const name = fullName(who);
  const link = linkTo(signInPath(code));
  const address = linkTo("/link");
  return (
    <Dialog title={t`Sign-in link`} onClose={onClose} insistent={!!code}>
      <p>{t`Whoever opens the link becomes ${name}, so be sure who is asking. It works once, within a day.`}</p>
      <Failure of={making} />
      {!code && (
        <button
          type="button"
          class="button primary"
          aria-disabled={making.busy}
          onClick={making.run}
        >
          {t`Make the link`}
        </button>
      )}
      {code && (
        <div class="stack link-offer">
          {preferences.streamer.value ? (
            <p class="empty muted">{t`Hidden in streamer mode. Copying still works.`}</p>
          ) : (
            <>
              <QrCode text={link} label={t`QR code of the sign-in link`} />
              <div>
                <p class="muted small">{t`Or open ${address} and type`}</p>
                <p class="secret">{showCode(code)}</p>
              </div>
            </>
          )}
          <div class="row filled">
            <CopyButton text={link} label={t`Copy link`} look="primary" />
            {"share" in navigator && (
              <button
                type="button"
                class="button"
                onClick={() => navigator.share({ url: link }).catch(() => {})}
              >
                {t`Send…`}
              </button>
            )}
          </div>
        </div>
      )}
    </Dialog>
  );
}

export function RenameAsAdmin({ who, onDone, onClose }: DialogProps) {
  const [name, setName] = useState(who.name);
  const [keep, setKeep] = useState(true);
  const saving = useAction(async () => {
    const [path, body] = [pathOf(who), { name, keep }];
    await request("POST", "/api/admin/players/{player_id}/name", { path, body });
    recheckSession();
    onDone();
    onClose();
  });
  return (
    <Dialog title={t`Rename`} onClose={onClose}>
      <form class="stack" onSubmit={saving.run}>
        <input
          class="input"
          aria-label={t`Name`}
          aria-invalid={!!saving.problem}
          autocomplete="off"
          autofocus
          dir="auto"
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Switch label={t`Don't let them change it`} on={keep} onChange={setKeep} />
        <Failure of={saving} />
        <button type="submit" class="button primary" aria-disabled={saving.busy}>
          {t`Save`}
        </button>
      </form>
    </Dialog>
  );
}

export function AskBan({ who, onDone, onClose }: DialogProps) {
  const name = fullName(who);
  const ban = () => request("POST", "/api/admin/players/{player_id}/ban", { path: pathOf(who) });
  return (
    <Ask
      title={t`Ban ${name}?`}
      yes={t`Ban`}
      look="danger"
      onYes={() => ban().then(onDone)}
      onClose={onClose}
    >
      {t`They are shut out, and taken off every leaderboard. You can lift the ban later, but any group that they own passes to another member for good.`}
    </Ask>
  );
}

/** `result` is a daily's day, or the `id` of one of the player's results. */
export function AskStrike({ who, result, onDone, onClose }: DialogProps & { result: string }) {
  const name = fullName(who);
  const path = { ...pathOf(who), result };
  const strike = () =>
    request("POST", "/api/admin/players/{player_id}/results/{result}/strike", { path });
  return (
    <Ask
      title={t`Strike this result?`}
      yes={t`Strike`}
      look="danger"
      onYes={() => strike().then(onDone)}
      onClose={onClose}
    >
      {t`It no longer counts for ${name}, on any leaderboard or in any match. You can let it count again later.`}
    </Ask>
  );
}

export function AskAppoint({ who, onDone, onClose }: DialogProps) {
  const name = fullName(who);
  const appoint = () =>
    request("POST", "/api/admin/players/{player_id}/admin", { path: pathOf(who) });
  return (
    <Ask
      title={t`Make ${name} an admin?`}
      yes={t`Make an admin`}
      onYes={() => appoint().then(onDone)}
      onClose={onClose}
    >
      {t`They will be able to do all that you can here, even to you.`}
    </Ask>
  );
}

export function AskDelete({ who, onDone, onClose }: DialogProps<PlayerFacts>) {
  const name = fullName(who);
  const remove = () => request("DELETE", "/api/admin/players/{player_id}", { path: pathOf(who) });
  return (
    <Ask
      title={t`Delete ${name}?`}
      yes={t`Delete for good`}
      look="danger"
      onYes={() => remove().then(onDone)}
      onClose={onClose}
    >
      {sentences(
        belongings(who),
        t`Their name and profile are erased, they leave their groups, and every device is signed out. Their runs stay as "Anonymous". This can't be undone.`,
      )}
    </Ask>
  );
}
