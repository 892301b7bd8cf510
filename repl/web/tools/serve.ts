import { built } from './places';
import { serve } from './server';

const port = Number(process.argv[2] ?? 8069);
try {
  await serve(`${built}/playground`, port);
  console.log(`The playground is at http://127.0.0.1:${port}/. Ctrl-C stops it.`);
} catch (error) {
  console.error(
    `dev: cannot serve on port ${port}: ${(error as Error).message}. Name another, as in ./dev playground 8070`,
  );
  process.exit(1);
}
