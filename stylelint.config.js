/** Holds the styles to the browsers in package.json. Biome does all other linting. */

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          partialImplementation: true,
          prefix: true,
          // Niceties: a browser that ignores one loses nothing that a player needs.
          features: [
            "at-rules.media.forced-colors",
            "properties.-webkit-tap-highlight-color",
            "properties.overscroll-behavior",
            "properties.overscroll-behavior-x",
            "properties.scrollbar-color",
            "properties.scrollbar-width",
            "properties.text-wrap",
            // Each of these stands beside its twin for the other browsers.
            "properties.text-size-adjust",
            "properties.user-select",
            "selectors.-moz-range-thumb",
            "selectors.-webkit-slider-thumb",
            // Late only in flex boxes, and we use it in grids.
            "properties.align-content.flex_context.start_end",
          ],
        },
      },
    ],
  },
};
