const PATHS = {
  bot: "M5 9h14v10H5zM12 9V5h-2M9.5 13.5v1M14.5 13.5v1M2 13v3M22 13v3",
  bolt: "M13 2 4 14h7l-1 8 9-12h-7z",
  bulb: "M9 18h6M10 21.5h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3v4M16 3v4",
  cards: "M9 3h11v15H9zM5 7v14h11",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  check: "m5 12.5 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  devices: "M11 16H3V5h16v2M7 20h4M15 10h6v10h-6z",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  flame: "M12 3c.5 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-3.5 2.5-5 .5 1.5 1 2 2 2.5C10 9 10 6 12 3z",
  forward: "m5 6 6 6-6 6M13 6l6 6-6 6",
  left: "m14.5 6-6 6 6 6",
  link: "M10 14a4.5 4.5 0 0 0 6.4 0l3-3A4.5 4.5 0 0 0 13 4.6l-1 1M14 10a4.5 4.5 0 0 0-6.4 0l-3 3a4.5 4.5 0 0 0 6.4 6.4l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  pause: "M8.5 5v14M15.5 5v14",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 19.5c.8-5.5 12.2-5.5 13 0M16 5.2a3.5 3.5 0 0 1 0 6.6M18 15.6c1.9.6 3.2 1.9 3.5 3.9",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-6 14-6 15 0",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  right: "m9.5 6 6 6-6 6",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9.5v1M15 9.5v1M8.5 14.5c1.7 2.3 5.3 2.3 7 0",
  sliders: "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}) {
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={props.label}
      title={props.label}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}
