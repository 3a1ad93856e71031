import { htmlPage, isMap } from './answers.ts';

export const isEmpty = (value) => value === null || value === undefined || value === '' || value.length === 0;

export const isNumeric = (value) => !isEmpty(value) && typeof value !== 'object' && Number.isFinite(+`${value}`);

/** The element that a relation names, unless it is gone. */
export const targetOf = (pim, link) =>
  pim.tree(link?.type === 'object' ? 'data-object' : link?.type)?.get(Number(link.id));

const linkTo = (element) => ({ id: element.id, type: element.elementType.replace('data-', '') });

function describeLink(pim, link) {
  const target = targetOf(pim, link);
  const fullPath = pim.tree(target.elementType).fullPath(target);
  return { ...link, subtype: target.className ?? target.type, fullPath, isPublished: target.published ?? null };
}

function takeLink(pim, sent) {
  const target = targetOf(pim, sent);
  return target ? linkTo(target) : null;
}

function takeImage(pim, sent) {
  const asset = pim.assets.get(Number(sent?.id));
  return asset?.type === 'image' ? linkTo(asset) : null;
}

function takeGalleryItem(pim, sent) {
  const image = takeImage(pim, sent?.image);
  if (image && !sent.crop) throw htmlPage(500);
  return image && { image, hotspots: sent.hotspots ?? [], marker: sent.marker ?? [], crop: sent.crop };
}

function takeText(_, sent) {
  if (typeof sent === 'object' && sent !== null) throw htmlPage(500);
  return sent === null ? null : `${sent}`;
}

function takeDate(_, sent) {
  if (isNumeric(sent)) return Number(sent);
  const parsed = Date.parse(sent);
  return Number.isNaN(parsed) ? null : parsed / 1000;
}

const takeNumber = (sent) => (isNumeric(sent) ? Number(sent) : sent);
const each = (take) => (pim, sent) => (Array.isArray(sent) ? sent.map((one) => take(pim, one)).filter(Boolean) : []);
const seedLink = (type) => (given) => (typeof given === 'number' ? { id: given, type } : given);
const existing = (pim, link) => (link && targetOf(pim, link) ? link : null);

const text = { take: takeText };
const date = { take: takeDate, seed: (given) => takeDate(null, given) };
const toMany = {
  take: each(takeLink),
  seed: (given) => given.map(seedLink('object')),
  prune: each(existing),
  show: (pim, links) => links.map((link) => describeLink(pim, link)),
  blank: [],
};

/**
 * By field type: how a value is taken from a request (`take`) or from a test (`seed`), what is left of it once its
 * targets are deleted (`prune`), and how it is shown, when set (`show`) and when not (`blank`).
 */
const TYPES = {
  input: text,
  textarea: text,
  wysiwyg: text,
  select: text,
  numeric: { take: (_, sent) => (isEmpty(sent) ? null : takeNumber(sent)) },
  checkbox: { take: (_, sent) => (sent === null ? null : Boolean(sent) && sent !== '0') },
  date,
  datetime: date,
  multiselect: { take: each(takeText) },
  quantityValue: {
    take: (_, sent) => (isEmpty(sent?.value) ? null : { value: takeNumber(sent.value), unitId: sent.unitId ?? null }),
  },
  manyToOneRelation: { take: takeLink, seed: seedLink('object'), prune: existing, show: describeLink },
  manyToManyRelation: toMany,
  manyToManyObjectRelation: toMany,
  image: { take: takeImage, seed: seedLink('asset'), prune: existing },
  imageGallery: {
    take: each(takeGalleryItem),
    seed: (given) =>
      given.map((one) => (isMap(one) ? one : { image: seedLink('asset')(one), hotspots: [], marker: [], crop: [] })),
    prune: each((pim, item) => existing(pim, item.image) && item),
    blank: [],
  },
  geopoint: { take: (_, sent) => (isNumeric(sent?.latitude) && isNumeric(sent?.longitude) ? sent : null) },
  fieldcollections: { take: each((_, item) => item?.type && item), blank: [] },
  classificationstore: { take: (_, sent) => (isMap(sent) ? sent : null), blank: [] },
  calculatedValue: { take: () => undefined },
};

/** Gives undefined for a write that is ignored. */
export function takeValue(pim, field, sent) {
  const take = TYPES[field.fieldtype]?.take;
  return take ? take(pim, sent) : sent;
}

export const seedValue = (field, given) => (isEmpty(given) ? given : (TYPES[field.fieldtype]?.seed?.(given) ?? given));

export function pruneValue(pim, field, stored) {
  const prune = TYPES[field.fieldtype]?.prune;
  return prune ? prune(pim, stored) : stored;
}

export function showValue(pim, field, value) {
  const { show, blank = null } = TYPES[field.fieldtype] ?? {};
  if (isEmpty(value)) return value === '' ? '' : blank;
  return show ? show(pim, value) : value;
}
