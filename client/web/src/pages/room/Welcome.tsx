import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Frame } from "../../parts/frame/Frame";
import { NameForm } from "../../parts/player/NameForm";
import { PlayedBefore } from "../../parts/player/SignIn";
import type { Invitation } from "../../wire";

/** Asks a first-time guest their name before they take a seat. Without one they get a made-up name. */
export function Welcome({ invitation }: { invitation: Invitation }) {
  const { name, host, people } = invitation;
  return (
    <Frame title={name ?? t`You are invited`}>
      <div class="room" data-solo="true">
        <section class="felt on-felt banner stack">
          <p class="eyebrow">
            {t`You are invited`}
            {people > 0 &&
              ` · ${plural(people, { one: "# player here", other: "# players here" })}`}
          </p>
          <h1 class="sentence">
            {name ? (
              <bdi translate={false}>{name}</bdi>
            ) : host ? (
              <Trans>
                <bdi translate={false}>{host}</bdi>'s room
              </Trans>
            ) : (
              t`A quick race`
            )}
          </h1>
          <p>{t`Everyone races on the same deal of Canfield solitaire. No sign-up.`}</p>
          <NameForm action={t`Take a seat`} alone />
          <PlayedBefore />
        </section>
      </div>
    </Frame>
  );
}
