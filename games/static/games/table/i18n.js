/** Django's script catalogue, which the page loads as globals before any module runs. */

/**
 * @param {string} message
 * @param {Record<string, string | number>} [gaps] fills each `%(name)s`
 */
export function gettext(message, gaps = {}) {
  return window.interpolate(window.gettext(message), gaps, true);
}

/** Like `gettext`, in the form that suits `count`, which also fills `%(count)s`. */
export function ngettext(one, many, count, gaps = {}) {
  return window.interpolate(window.ngettext(one, many, count), { count, ...gaps }, true);
}
