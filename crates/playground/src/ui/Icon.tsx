import { once } from "./click";

const PATHS = {
  add: "M8 3v10M3 8h10",
  back: "M10 3 5 8l5 5",
  check: "m3 8.5 3.5 3.5L13 4.5",
  close: "m4 4 8 8M12 4l-8 8",
  copy: "M6 6h7v8H6zM10 3H3v8",
  delete: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.1 3.1 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.1 3.1 0 0 1 3.5 8l1-1",
  rename: "m3 13 .5-3L11 2.5 13.5 5 6 12.5z",
  run: "M5 3v10l8-5z",
  theme: "M8 2a6 6 0 0 0 0 12A6 6 0 0 0 8 2zv12M9.5 3v10M11 3.5v9M12.5 4.5v7",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof PATHS; label: string; onClick: () => void }) {
  const click = props.icon === "delete" ? once(props.onClick) : props.onClick;
  return (
    <button type="button" class="quiet" title={props.label} aria-label={props.label} onClick={click}>
      <Icon name={props.icon} />
    </button>
  );
}
