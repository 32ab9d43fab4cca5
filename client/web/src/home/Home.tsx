import { Frame } from "../ui/Frame";

export function Home() {
  return (
    <Frame>
      <h1>Same deal. Same clock. Who gets there first?</h1>
    </Frame>
  );
}
