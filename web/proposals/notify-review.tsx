import { type NotificationData, notifications } from '@mantine/notifications';
import { NoticeWithAction } from '../ui/notice-with-action.tsx';
import { openReview } from '../ui/use-panels.ts';

function leadToReview(id: string, message: string, action: string, manner: Partial<NotificationData>): void {
  function open(): void {
    notifications.hide(id);
    openReview(id);
  }
  notifications.show({
    ...manner,
    id,
    message: (
      <NoticeWithAction message={message} onClick={open}>
        {action}
      </NoticeWithAction>
    ),
  });
}

/** Says that a person's own change became a proposal, and leads to where it is handed over. */
export function notifyWaiting(id: string): void {
  const message = 'Saved as a proposal. A colleague has to approve it.';
  leadToReview(id, message, 'Hand over', { role: 'status', autoClose: 15_000 });
}

/** Says that a person's own change landed in part, and leads to what did, and to its undo. */
export function notifyPartlyApplied(id: string, message = 'Only part of your change landed.'): void {
  leadToReview(id, message, 'Review or undo', { color: 'red', autoClose: false });
}
