export const REFERENCES = {
  kaplanMeier:
    'Kaplan EL, Meier P (1958). Nonparametric estimation from incomplete observations. Journal of the American Statistical Association 53:457–481.',
  logRank:
    'Mantel N (1966). Evaluation of survival data and two new rank order statistics arising in its consideration. Cancer Chemotherapy Reports 50:163–170.',
  cox: 'Cox DR (1972). Regression models and life-tables. Journal of the Royal Statistical Society B 34:187–220.',
  efron:
    'Efron B (1977). The efficiency of Cox’s likelihood function for censored data. Journal of the American Statistical Association 72:557–565.',
  proportionalHazards:
    'Grambsch PM, Therneau TM (1994). Proportional hazards tests and diagnostics based on weighted residuals. Biometrika 81:515–526.',
  deLong:
    'DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics 44:837–845.',
  cochran: 'Cochran WG (1954). Some methods for strengthening the common χ² tests. Biometrics 10:417–451.',
  woolf:
    'Woolf B (1955). On estimating the relation between blood group and disease. Annals of Human Genetics 19:251–253.',
  mcNemar:
    'McNemar Q (1947). Note on the sampling error of the difference between correlated proportions or percentages. Psychometrika 12:153–157.',
  wilson:
    'Wilson EB (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 22:209–212.',
  cronbach:
    'Cronbach LJ (1951). Coefficient alpha and the internal structure of tests. Psychometrika 16:297–334.',
  friedman:
    'Friedman M (1937). The use of ranks to avoid the assumption of normality implicit in the analysis of variance. Journal of the American Statistical Association 32:675–701.',
  greenhouseGeisser:
    'Greenhouse SW, Geisser S (1959). On methods in the analysis of profile data. Psychometrika 24:95–112.',
} as const;
