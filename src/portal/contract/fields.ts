import { z } from 'zod';
import { MAX_SEATS, MIN_PASSWORD_LENGTH } from './constants.ts';

/** One line: a name must not be able to add lines of its own to a mail or an invoice. */
export const optionalLine = z
  .string()
  .trim()
  .max(200, 'Use at most 200 characters.')
  .regex(/^\P{Cc}*$/u, 'Use one line of plain text.');

export const line = optionalLine.min(1, 'Please fill in all required fields.');

export const optionalText = z
  .string()
  .trim()
  .max(10_000, 'Use at most 10,000 characters.')
  .refine((value) => !value.includes('\0'), 'Use plain text.');

export const text = optionalText.min(1, 'Please fill in all required fields.');

export const id = line;

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .min(1, 'Please enter your email address')
  .max(254)
  .regex(z.regexes.html5Email, 'Please enter a valid email address.');

export const password = z.string().min(1, 'Please fill in all fields').max(1024);

export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use a password of at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(1024);

/** Clients send it as a number on one route and as a string on another. */
export const quantity = z.coerce
  .number<number | string>()
  .int('The number of licenses must be a whole number.')
  .min(1, 'Choose at least one license.')
  .max(MAX_SEATS, `For more than ${MAX_SEATS} licenses, please contact sales.`);

export const time = z.iso.datetime();
export const dollars = z.number().describe('US dollars');
export const licenceFor = z.enum(['organization', 'self']);
export const memberRole = z.enum(['admin', 'member']);

export const address = z
  .object({
    location: optionalLine,
    city: optionalLine,
    state: optionalLine,
    zip_code: optionalLine,
    country: optionalLine,
  })
  .partial();
