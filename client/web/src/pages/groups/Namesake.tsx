import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { readShared, writeShared } from "../../browser/storage";
import { fullName, toldApart } from "../../language/names";
import { player } from "../../net/session";
import { WaysBack } from "../../parts/player/SignIn";
import type { Group } from "../../wire";

/** Asks whoever has joined under an earlier member's name whether they are that member. */
export function Namesake({ group: { id, members } }: { group: Group }) {
  const place = members.findIndex((each) => each.player === player.value?.id);
  const own = members[place];
  const key = `canfield.namesake.${id}`;
  const [denied, setDenied] = useState(() => readShared(key));
  const [open, setOpen] = useState(false);
  if (!own || denied === own.player || !toldApart([own], members.slice(0, place))[0]?.tag) {
    return null;
  }
  const name = fullName(own);
  const deny = () => {
    writeShared(key, own.player);
    setDenied(own.player);
  };
  return (
    <section class="panel stack">
      <p>{t`This group already has a member called ${name}. Is that you?`}</p>
      <div class="row filled">
        <button type="button" class="button primary" onClick={() => setOpen(true)}>
          {t`Yes, that's me`}
        </button>
        <button type="button" class="button" onClick={deny}>
          {t`No, somebody else`}
        </button>
      </div>
      {open && <WaysBack to={`/groups/${id}`} samePerson onClose={() => setOpen(false)} />}
    </section>
  );
}
