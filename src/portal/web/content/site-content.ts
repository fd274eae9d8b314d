/**
 * Everything that the site says about the publisher and about other people.
 * Enter only what is true and agreed. Whatever is empty is left off the site.
 */
export interface SiteContent {
  company: { name: string; email: string; phone: string; address: string; hours: string };
  history: { when: string; event: string }[];
  testimonials: { quote: string; name: string; role: string }[];
  /** `logo` is an image imported into this file. */
  institutions: { name: string; logo: string }[];
  /** Papers that cite Stars. While there are none, the dialog lists the papers behind its methods. */
  publications: Publication[];
  manual: { version: string; released: string };
  updated: { terms: string; privacy: string; cookies: string };
}

export interface Publication {
  title: string;
  authors: string;
  journal: string;
  doi: string;
  note: string;
}

export const SITE_CONTENT: SiteContent = {
  company: {
    name: '',
    email: '',
    phone: '',
    address: '',
    hours: 'Monday to Friday, 9:00 AM to 6:00 PM Pacific Time',
  },
  history: [],
  testimonials: [],
  institutions: [],
  publications: [],
  manual: { version: '2.0', released: 'July 10, 2025' },
  updated: { terms: 'July 18, 2025', privacy: 'July 18, 2025', cookies: 'October 22, 2024' },
};
