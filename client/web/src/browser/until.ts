import { effect } from "@preact/signals";

/** Resolves once a condition on signals holds. */
export async function until(condition: () => boolean): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (condition() && resolve()));
  });
  stop();
}
