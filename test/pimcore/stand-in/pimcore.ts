import { classWhere } from './classes.ts';
import { Faults } from './faults.ts';
import { fileFacts, metadataEntry } from './files.ts';
import { BUILT_IN_METADATA } from './metadata.ts';
import { seedData } from './object-data.ts';
import { USUAL_PERMISSIONS } from './rights.ts';
import { keepDraft } from './saving.ts';
import { Sessions } from './sessions.ts';
import { TagTree } from './tag-tree.ts';
import { now, Tree } from './tree.ts';

/** All that the server holds. A test sets it up and edits it directly, as a person in Studio would. */
export class Pimcore {
  prefix = '/pimcore-studio/api';
  /** Out of reach unless a test sets it. Pimcore's is 500 requests in 60 seconds. */
  rateLimit = { requests: 1_000_000, seconds: 60 };
  /** How many requests a login is good for. */
  sessionRequests = Number.POSITIVE_INFINITY;
  window = 10_000;
  languages = ['en', 'de', 'fr'];
  /** Such as `{de: 'en'}`. Searches then see the English value where the German one is missing. */
  fallbackLanguages = {};
  /** Searches do not see tags assigned or removed through the API until `catchUp()`. */
  tagsLag = false;
  laggingTags = new Map();
  units = ['mm', 'cm', 'm', 'g', 'kg'];
  personalization = true;
  /** Some versions give a document's settings in lists. */
  settingsInGrid = false;
  /** Off, the index lacks a field by which a client can tell that it is Pimcore's usual one. */
  knownIndex = true;
  inheritanceInGrid = true;
  /** Routes that this server lacks, such as `PATCH /assets`. */
  withoutRoutes = [];
  username = 'steward';
  password = 'correct horse 7 staples';

  requests = [];
  jobs = [];
  users = new Map();
  classes = new Map();
  objects = new Tree('data-object');
  assets = new Tree('asset');
  documents = new Tree('document');
  tags = new TagTree();
  targetGroups = new Map();
  predefinedMetadata = [];
  sessions = new Sessions();
  faults = new Faults();
  #lastId = 0;

  constructor(options) {
    for (const [name, value] of Object.entries(options)) if (value !== undefined) this[name] = value;
    this.requiredLanguages ??= this.languages.slice(0, 1);
    this.user = this.users.get(this.addUser({ username: this.username, password: this.password }));
  }

  nextId = () => ++this.#lastId;
  object = (id) => this.objects.get(id);
  asset = (id) => this.assets.get(id);
  document = (id) => this.documents.get(id);
  addTag = (tag) => this.tags.add(tag);
  addFolder = (path, elementType = 'data-object') => this.tree(elementType).folder(path).id;
  remove = (id, elementType = 'data-object') => this.tree(elementType).remove(id);
  expireSessions = () => this.sessions.expireAll();
  catchUp = () => this.laggingTags.clear();
  indexedTags = (element) => this.laggingTags.get(element) ?? element.tags;
  interfere = (fault) => this.faults.add(fault);
  jobsFinished = () => Promise.all(this.jobs.map((job) => job.finished));

  tree(elementType) {
    return { 'data-object': this.objects, asset: this.assets, document: this.documents }[elementType];
  }

  /** Takes `admin`, `twoFactor`, `permissions`, `rights` such as `{publish: false}`, `editLanguages`, `viewLanguages`. */
  addUser(user) {
    const id = this.users.size + 2;
    this.users.set(id, { id, admin: false, permissions: [...USUAL_PERMISSIONS], rights: {}, ...user });
    return id;
  }

  /** A brick is `{field, key, fields}`, where `field` names its container. */
  addClass({ id, allowInherit = false, bricks = [], ...definition }) {
    this.classes.set(id, { id, allowInherit, bricks, ...definition });
    return id;
  }

  /** In `data`, a localized value is a map by language, a relation or image an id, and a date may be ISO text. */
  addObject({ className, published = true, data = {}, ...object }) {
    const classId = classWhere(this, 'name', className).id;
    const own = seedData(this, className, {}, data);
    return this.#place(this.objects, {
      type: 'object',
      classId,
      className,
      published,
      data: own,
      draft: null,
      ...object,
    });
  }

  /** Saves some values of an object. */
  edit(id, data) {
    const object = this.objects.need(id);
    seedData(this, object.className, object.data, data);
    Object.assign(object, { draft: null, modificationDate: now() });
  }

  /** Saves some values of an object as a version that is not live. */
  addDraft(id, data) {
    const object = this.objects.need(id);
    keepDraft(this, object, { data: seedData(this, object.className, structuredClone(object.data), data) });
  }

  /** Without `bytes`, the asset is a picture of one `colour`. */
  addAsset({ filename, bytes, colour, width, height, metadata = [], ...asset }) {
    const file = fileFacts(filename, bytes, { colour, width, height });
    return this.#place(this.assets, { key: filename, ...file, metadata: metadata.map(metadataEntry), ...asset });
  }

  addPredefinedMetadata({ name, type = 'input', language = '', ...more }) {
    const id = `predefined-${this.nextId()}`;
    this.predefinedMetadata.push({ id, name, type, language, targetSubType: null, group: null, config: '', ...more });
    return id;
  }

  knownMetadata() {
    return [...BUILT_IN_METADATA, ...this.predefinedMetadata];
  }

  addDocument({ type = 'page', published = true, settings, editables = {}, ...document }) {
    const content = { settings: { title: '', description: '', prettyUrl: null, ...settings }, editables };
    return this.#place(this.documents, { type, published, ...structuredClone(content), draft: null, ...document });
  }

  addTargetGroup({ id = this.targetGroups.size + 1, description = '', active = true, ...group }) {
    this.targetGroups.set(id, { id, description, active, ...group });
    return id;
  }

  #place(tree, { folder = '/', parentId = tree.folder(folder).id, ...element }) {
    return tree.add({ parentId: tree.need(parentId).id, ...element }).id;
  }
}
