import { Drawer } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { lazy, type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { notify } from '../ui/notify.ts';
import { OpenRailContext } from '../ui/page-header.tsx';
import { useReview, useWorkspace } from '../ui/use-panels.ts';
import { Pages } from './pages.tsx';
import { Rail } from './rail.tsx';
import classes from './shell.module.css';
import { useBackgroundWrites } from './use-background-writes.ts';
import { WorkspacePane } from './workspace-pane.tsx';

const ReviewModal = lazy(async () => ({ default: (await import('../proposals/review-modal.tsx')).ReviewModal }));

const AT_ONCE = { getInitialValueInEffect: false };

export function Shell(): ReactNode {
  const fitsRail = useMediaQuery('(min-width: 820px)', true, AT_ONCE);
  const fitsSplit = useMediaQuery('(min-width: 1100px)', true, AT_ONCE);
  const [railOpen, rail] = useDisclosure();
  const { element } = useWorkspace();
  const review = useReview();
  useBackgroundWrites();
  const covered = element !== null && !fitsSplit;

  function abandonReview(error: unknown): void {
    notify.error(error);
    review.close();
  }

  return (
    <div className={classes.shell} data-with-rail={fitsRail || undefined}>
      {fitsRail ? (
        <div className={classes.rail} inert={covered}>
          <a className={classes.skip} href="#page">
            Skip to the page
          </a>
          <Rail />
        </div>
      ) : (
        <Drawer.Root opened={railOpen} onClose={rail.close} size={296}>
          <Drawer.Overlay backgroundOpacity={0.4} />
          <Drawer.Content aria-label="Menu">
            <Rail onClose={rail.close} />
          </Drawer.Content>
        </Drawer.Root>
      )}
      <main id="page" className={classes.page} tabIndex={-1} inert={covered}>
        <OpenRailContext value={fitsRail ? null : rail.open}>
          <Pages />
        </OpenRailContext>
      </main>
      {element && <WorkspacePane asSheet={covered} />}
      {review.proposalId && (
        <ErrorBoundary fallback={() => null} onError={abandonReview}>
          <Suspense>
            <ReviewModal />
          </Suspense>
        </ErrorBoundary>
      )}
    </div>
  );
}
