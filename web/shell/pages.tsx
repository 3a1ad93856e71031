import { lazy, memo, type ReactNode } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { ClosedPage, LoggedInPage, Onward } from '../access/notices.tsx';
import { whyClosed, whyWithheld } from '../access/page-rights.ts';
import { useSessionQuery } from '../api/chats.ts';
import { ChatPage } from '../chat/chat-page.tsx';
import { NewChatPage } from '../chat/new-chat-page.tsx';
import { NotFound } from '../ui/not-found.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { LazyView } from './lazy-view.tsx';

const AgentsPage = lazy(async () => ({ default: (await import('../agents/agents-page.tsx')).AgentsPage }));
const AgentPage = lazy(async () => ({ default: (await import('../agents/agent-page.tsx')).AgentPage }));
const NewAgentPage = lazy(async () => ({ default: (await import('../agents/new-agent-page.tsx')).NewAgentPage }));
const HouseRulesPage = lazy(async () => ({ default: (await import('../agents/house-rules-page.tsx')).HouseRulesPage }));
const AssetsPage = lazy(async () => ({ default: (await import('../assets/assets-page.tsx')).AssetsPage }));
const CataloguePage = lazy(async () => ({ default: (await import('../catalogue/catalogue-page.tsx')).CataloguePage }));
const DocumentsPage = lazy(async () => ({ default: (await import('../documents/documents-page.tsx')).DocumentsPage }));
const TargetGroupsPage = lazy(async () => ({
  default: (await import('../documents/target-groups-page.tsx')).TargetGroupsPage,
}));
const ImportPage = lazy(async () => ({ default: (await import('../import/import-page.tsx')).ImportPage }));
const InboxPage = lazy(async () => ({ default: (await import('../inbox/inbox-page.tsx')).InboxPage }));
const TagsPage = lazy(async () => ({ default: (await import('../tags/tags-page.tsx')).TagsPage }));
const ClassPage = lazy(async () => ({ default: (await import('../classes/class-page.tsx')).ClassPage }));
const TemplatesPage = lazy(async () => ({ default: (await import('../templates/templates-page.tsx')).TemplatesPage }));
const TemplatePage = lazy(async () => ({ default: (await import('../templates/template-page.tsx')).TemplatePage }));
const SettingsPage = lazy(async () => ({ default: (await import('../settings/settings-page.tsx')).SettingsPage }));
const UsersPage = lazy(async () => ({ default: (await import('../access/users-page.tsx')).UsersPage }));
const AccountPage = lazy(async () => ({ default: (await import('../access/account-page.tsx')).AccountPage }));
const UsagePage = lazy(async () => ({ default: (await import('../usage/usage-page.tsx')).UsagePage }));
const GalleryPage =
  import.meta.env.DEV && lazy(async () => ({ default: (await import('../gallery/gallery-page.tsx')).GalleryPage }));

export const Pages = memo(function Pages(): ReactNode {
  const [path] = useLocation();
  const session = useSessionQuery().data;
  const closed = whyClosed(path, session);
  if (closed) return <ClosedPage reason={closed} isWithheld={Boolean(whyWithheld(path, session))} />;
  // Another address starts afresh, but each of these is one page, which keeps the focus.
  const page =
    ['/catalogue', '/classes', '/documents', '/tags'].find((start) => path.startsWith(start)) ??
    path.replace(/^(\/agents\/[^/]+)\/prompt$/, '$1');
  return (
    <LazyView key={page} wayOut={<PageHeader title="Something went wrong" />}>
      <Switch>
        <Route path="/" component={NewChatPage} />
        <Route path="/chats/:id">{({ id }) => <ChatPage chatId={id} />}</Route>
        <Route path="/catalogue/:className?">
          <CataloguePage />
        </Route>
        <Route path="/assets" component={AssetsPage} />
        <Route path="/documents/target-groups" component={TargetGroupsPage} />
        <Route path="/documents/:id?">{({ id }) => <DocumentsPage id={id ? Number(id) || 0 : undefined} />}</Route>
        <Route path="/import" component={ImportPage} />
        <Route path="/inbox/:status?">{({ status }) => <InboxPage status={status} />}</Route>
        <Route path="/tags/:id?">{({ id }) => <TagsPage id={id} />}</Route>
        <Route path="/classes/:className?">{({ className }) => <ClassPage className={className} />}</Route>
        <Route path="/templates" component={TemplatesPage} />
        <Route path="/templates/:id">{({ id }) => <TemplatePage id={Number(id) || 0} />}</Route>
        <Route path="/agents" component={AgentsPage} />
        <Route path="/agents/:name/clone">{({ name }) => <NewAgentPage from={name} />}</Route>
        <Route path="/agents/:name/:tab?">
          {({ name, tab }) => <AgentPage name={name} tab={tab === 'prompt' ? tab : 'settings'} />}
        </Route>
        <Route path="/new-agent">
          <NewAgentPage />
        </Route>
        <Route path="/house-rules" component={HouseRulesPage} />
        <Route path="/settings" component={SettingsPage} />
        <Route path="/users" component={UsersPage} />
        <Route path="/account" component={AccountPage} />
        <Route path="/login" component={Onward} />
        <Route path="/logged-in" component={LoggedInPage} />
        <Route path="/usage" component={UsagePage} />
        {GalleryPage && <Route path="/gallery" component={GalleryPage} />}
        <Route>
          <NotFound title="Page not found" description="There is nothing at this address." />
        </Route>
      </Switch>
    </LazyView>
  );
});
