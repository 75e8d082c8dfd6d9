// Defined by catalogue.js, which Django writes for the reader's language.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
