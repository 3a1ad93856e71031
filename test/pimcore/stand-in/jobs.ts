import { Answer, empty, validate } from './answers.ts';

const DELAY_MS = 50;

/** Work that is done after the request was answered. A step that fails is noted, and the others go on. */
export function startJob(pim, steps) {
  const job = { id: pim.nextId(), state: 'running', totalSteps: steps.length, errors: [] };
  job.finished = new Promise((resolve) => setTimeout(resolve, DELAY_MS)).then(() => {
    for (const step of steps) {
      try {
        step();
      } catch (error) {
        job.errors.push(error);
      }
    }
    job.state = job.errors.length > 0 ? 'finished_with_errors' : 'finished';
  });
  pim.jobs.push(job);
  return job.id;
}

/** One item is changed at once, and several by a job. */
export function patch({ pim, body: { data } }, change) {
  validate({ data: Array.isArray(data) && data.length > 0 && data.every((item) => Number.isInteger(item?.id)) });
  const steps = data.map((item) => () => change(item));
  if (steps.length > 1) return new Answer(201, { jobRunId: startJob(pim, steps) });
  steps[0]();
  return empty();
}
