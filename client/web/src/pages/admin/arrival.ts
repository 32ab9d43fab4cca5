import { t } from "@lingui/core/macro";
import { fullName } from "../../language/names";
import type { Arrival } from "../../wire";

export function arrivalInWords({ way, inviter }: Arrival): string {
  const name = inviter && fullName(inviter);
  if (name) return t`Invited by ${name}`;
  return way === "passphrase" ? t`Knew the passphrase` : t`Needed no invitation`;
}
