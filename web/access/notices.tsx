import { IconCircleCheck, IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { SourceHomeLink } from '../source/source-link.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { NewChatButton } from '../ui/not-found.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { nextAddress } from './login-form.tsx';

export function ClosedPage({ reason, isWithheld }: { reason: string; isWithheld: boolean }): ReactNode {
  return (
    <>
      <PageHeader title={isWithheld ? 'Not available' : 'No access'} />
      <EmptyState
        icon={<IconLock />}
        title={isWithheld ? 'This catalogue does not offer this page' : 'You cannot open this page'}
        description={reason}
        action={isWithheld ? <SourceHomeLink /> : <NewChatButton />}
      />
    </>
  );
}

/** What the login page's own address shows to someone who is logged in. */
export function Onward(): ReactNode {
  return <Redirect replace to={nextAddress()} />;
}

/** Where single sign-on ends in a tab that was opened only for it. */
export function LoggedInPage(): ReactNode {
  return (
    <>
      <PageHeader title="Logged in" />
      <EmptyState
        icon={<IconCircleCheck />}
        title="You are logged in again"
        description="Close this tab. Your work goes on in the other one."
      />
    </>
  );
}
