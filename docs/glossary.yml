# Every term of the course, by topic. manual/glossary-and-cards.md describes the fields.

Modelling:
  record:
    also: [row, observation]
    means: One person or thing in the data, with everything that is known about it. It fills one row of the table.
    example: One gym visitor, aged 34, who earns $52,000 and exercises 3 hours a week.
  feature:
    also: [predictor, input, independent variable, explanatory variable]
    means: A fact about each record that a model uses to make its prediction. It fills one column of the table.
    example: Age and income are features for predicting who joins a gym.
  target:
    also: [response, dependent variable]
    forms: [target variable]
    means: The column that a model tries to predict.
    example: Whether a visitor enrolled, yes or no.
  class:
    also: [label]
    forms: [class label]
    means: One of the groups that a record can belong to, and so one possible value of the target.
    example: A text message has one of two classes, spam or not spam.
  classification:
    means: Predicting which of a fixed set of groups a record belongs to.
    example: '"Will this customer leave?" is classification. "How much will she spend?" is not.'
  classifier:
    means: A model that takes a record's features and predicts its class.
    example: A spam filter reads a message and answers "spam" or "not spam".
  model:
    means: A rule, learned from past records, that turns features into a prediction.
    example: '"Rent is $400 plus $10 for each square metre" is a model of rent.'
  fitting:
    also: [training]
    forms: [fit, fitted, train, trained]
    means: Letting a model learn from records whose target is already known.
    example: Fitting a line to 50 past rentals finds the intercept and slope that suit them best.
  categorical feature:
    also: [factor (in R)]
    forms: [categorical, categorical variable, factor]
    means: A feature whose values name groups, so that arithmetic on them means nothing.
    example: Marital status is categorical. So is a zip code, although it is written with digits.
  level:
    also: [category]
    means: One of the values that a categorical feature can take.
    example: If education is either "College" or "High School", it has two levels.
  numeric feature:
    also: [quantitative variable]
    forms: [numeric, numerical feature]
    means: A feature that is measured or counted, so that differences between its values mean something.
    example: Age is numeric, because 40 is ten years more than 30.
  dummy variable:
    also: [indicator variable]
    forms: [dummy, one-hot encoding]
    means: A column of 1s and 0s that says whether each record has one particular level.
    example: The column Married holds 1 for married people and 0 for everyone else.
  missing value:
    also: [NA, NaN]
    means: A place in the table where nothing was recorded. It is not the same as zero.
    example: A patient who was never weighed has a missing weight.
  mean:
    also: [average]
    means: The sum of the values divided by how many there are.
    example: The mean of 2, 4 and 9 is 15 / 3 = 5.
  standard deviation:
    also: [sd]
    means: A measure of how far values typically lie from their mean, in their own units. It is the square root of the variance.
    example: The ages 20, 30 and 40 have a mean of 30 and a standard deviation of 10 years.
  variance:
    means: The squared distances of values from their mean, added up and, for a sample, divided by one less than the number of values.
    example: For 20, 30 and 40 it is (100 + 0 + 100) / 2 = 100.
  correlation:
    forms: [correlated]
    means: A number from −1 to 1 that says how closely two numeric columns follow a straight line. It does not show that one causes the other.
    example: Taller people tend to weigh more, so height and weight have a positive correlation.
  training set:
    also: [training data, training rows]
    means: The records that a model learns from.
    example: With a 60/40 split of 1,000 visitors, 600 form the training set.
  validation set:
    also: [validation data, validation rows, holdout set]
    forms: [test set]
    means: Records kept out of training, to show how the model does on cases that it has never seen. Some books call this the test set.
    example: Learn from 600 visitors, then count the right predictions among the other 400.
  stratified split:
    also: [stratified sampling]
    forms: [stratified, stratify, stratification]
    means: A random division of the records that gives each part the same mix of classes, as nearly as it can.
    example: If 30% of all visitors enrolled, so did about 30% of the training set and of the validation set.
  seed:
    also: [random seed]
    means: A number that fixes the computer's random choices, so that a result can be repeated.
    example: A split made with `seed=1` picks the same rows every time.
  overfitting:
    forms: [overfit, overfitted]
    means: Learning the accidents of the training set as if they were real patterns, which harms predictions for new records.
    example: With k = 1, kNN may get every training row right and only three new rows in four.
  underfitting:
    forms: [underfit, underfitted]
    means: Using a model too simple to follow the real pattern, so that it does badly on old and new records alike.
    example: When k is the whole training set, kNN gives everyone the same prediction.
  noise:
    means: Variation in the data that the features cannot explain and that will not repeat in new records.
    example: Two visitors have the same age, income and hours. One enrols and the other does not.
  cross-validation:
    also: [k-fold cross-validation, CV]
    forms: [cross-validate, cross-validated, 10-fold cross-validation]
    means: Testing a model by cutting the training set into parts. Each part in turn is predicted by a model fitted to the others, and the results are averaged.
    example: With 600 rows and 10 parts, fit on 540 and test on 60, ten times over.
  fold:
    means: One of the parts, of about equal size, into which cross-validation cuts the records.
    example: Ten folds of 600 rows hold 60 rows each.
  out-of-fold score:
    forms: [out-of-fold, out-of-fold prediction]
    means: The score that a record gets in cross-validation, from the model that was fitted without it.
    example: A visitor in fold 3 is scored by a model fitted to the other nine folds.
  hyperparameter:
    also: [tuning parameter]
    means: A setting that you choose before fitting, and that the fitting itself does not learn.
    example: The k in kNN.
  tuning:
    forms: [tune, tuned, grid search]
    means: Trying several values of a setting and keeping the one that predicts best on records held out from fitting.
    example: Cross-validate k = 1 to 10, and keep the k with the highest accuracy.
  leakage:
    also: [data leakage]
    forms: [leak]
    means: Building a model with information that it would not have when it makes a real prediction. The model then looks better than it is.
    example: Predicting who will join a gym from whether they were given a locker.

Regression:
  regression:
    means: Predicting a quantity from features. Logistic regression shares the name, but is used to predict a class.
    example: Predicting a flat's rent from its size.
  linear regression:
    also: [ordinary least squares, OLS]
    forms: [least squares]
    means: A model that predicts a number by multiplying each feature by a coefficient and adding the results to an intercept. Fitting makes the sum of squared residuals as small as possible.
    example: Rent = 400 + 10 × size predicts $900 for 50 square metres.
  coefficient:
    also: [slope]
    means: The number that multiplies a feature in a regression. In a straight-line model, it is the change in the prediction when that feature rises by one and the others stay fixed.
    example: In rent = 400 + 10 × size, each extra square metre adds $10 to the predicted rent.
  intercept:
    also: [constant term]
    means: The starting value of a regression's formula, which it gives when every feature is zero.
    example: In rent = 400 + 10 × size, the intercept is 400.
  residual:
    means: The actual value minus the value that the model predicts.
    example: A flat predicted at $900 that rents for $950 has a residual of $50.
  residual plot:
    means: A chart of residuals against predicted values. A shapeless, even band is a good sign.
    example: A U shape suggests that a straight line is missing a curve.
  R-squared:
    also: [R², coefficient of determination]
    means: The share of the target's variance that a linear regression accounts for in the data it was fitted to.
    example: An R² of 0.6 leaves 40% of the variance in the residuals.
  p-value:
    means: The chance of a result at least as extreme as yours, if there were really no effect and the model's assumptions held. It is not the chance that there is no effect.
    example: With p = 0.01, a true slope of zero would give so strong a result in 1 sample out of 100.
  standard error:
    means: How much an estimate would typically vary from one sample to another. More records make it smaller.
    example: A slope of 10 with a standard error of 1 has a 95% confidence interval of roughly 8 to 12.
  confidence interval:
    means: A range around an estimate that shows how uncertain it is. A 95% interval comes from a method that captures the true value in 95% of samples.
    example: A slope of 10 with an interval from 8 to 12.
  quadratic term:
    also: [squared term]
    forms: [quadratic]
    means: A feature's square, added to a regression so that the line can bend once.
    example: With both age and age², predicted income can rise, peak and then fall.
  logarithm:
    also: [log]
    forms: [natural logarithm, natural log]
    means: The power to which a fixed base must be raised to give a number. Logarithms turn multiplying into adding. This course uses the base e, about 2.718.
    example: log(2 × 3) = log 2 + log 3 = 0.693 + 1.099 = 1.792.
  elasticity:
    means: The percentage change in one quantity that goes with a 1% rise in another. It is the slope when both are on a log scale.
    example: With an elasticity of −0.5, a 1% higher price goes with about 0.5% fewer sales.
  logistic regression:
    also: [logit model]
    means: A model for a yes-or-no target. It adds up weighted features to get log-odds, then turns those into a probability.
    example: Log-odds = −3 + 1 × hours gives a visitor with 3 hours a probability of 0.5.
  odds:
    means: The probability that something happens divided by the probability that it does not.
    example: A probability of 0.75 is odds of 0.75 / 0.25 = 3, or "three to one".
  log-odds:
    also: [logit]
    means: The natural logarithm of the odds. It is zero at a probability of one half, positive above that and negative below.
    example: A probability of 0.75 has log-odds of log 3 = 1.10.
  odds ratio:
    means: One set of odds divided by another. In logistic regression, it is what the odds are multiplied by when a feature rises by one and the others stay fixed.
    example: An odds ratio of 2 turns odds of 1 into 2, so a probability of 50% becomes 67%.
  sigmoid:
    also: [logistic function]
    forms: [sigmoid curve, sigmoid function]
    means: The S-shaped curve that turns log-odds into a probability between 0 and 1.
    example: It turns −2 into 0.12, 0 into 0.5 and 2 into 0.88.

k-nearest neighbours:
  k-nearest neighbours:
    also: [kNN]
    forms: [k-nearest neighbors, k-NN]
    means: A classifier that finds the k training records most like a new one and lets them vote on its class.
    example: If four of the five most similar visitors enrolled, predict that the newcomer will too.
  neighbour:
    also: [nearest neighbour]
    forms: [neighbor]
    means: One of the training records at the smallest distances from the record being classified.
    example: Among ages 22, 31, 35 and 60, the two nearest neighbours of a 30-year-old are 31 and 35.
  k:
    means: The number of neighbours that vote in kNN. A small k follows every quirk of the data, and a large k smooths them over.
    example: With k = 3, the three nearest records decide.
  distance:
    also: [distance metric]
    means: One number for how different two records are. It is zero when all their features match.
    example: On age alone, people of 25 and 30 are at a distance of 5.
  Euclidean distance:
    also: [straight-line distance]
    forms: [Euclidean]
    means: The distance found by squaring the difference in each feature, adding the squares and taking the square root.
    example: Differences of 3 and 4 give √(9 + 16) = 5.
  Manhattan distance:
    also: [city-block distance]
    forms: [Manhattan]
    means: The distance found by adding the differences in each feature, ignoring minus signs.
    example: Differences of 3 and −4 give 3 + 4 = 7.
  majority vote:
    forms: [vote, plurality vote]
    means: Predicting the class that is commonest among the neighbours. With three or more classes, the winner may have less than half the votes.
    example: Yes, yes, no, yes, no gives "yes", by three votes to two.
  vote share:
    means: The fraction of the neighbours that belong to a class. It is kNN's score for that class.
    example: If 3 of 5 neighbours enrolled, the vote share for enrolling is 0.6.
  tie:
    forms: [tied]
    means: Two or more equal distances, vote counts or scores, so that none comes first without an extra rule.
    example: With k = 4, two neighbours say yes and two say no.
  scaling:
    also: [feature scaling]
    forms: [scale, scaled, standardising, standardise, standardised, standardisation, standardization]
    means: Putting features on comparable scales, so that none dominates a distance just because of its units. This course does it with z-scores, which is called standardising.
    example: Unscaled, an income gap of $1,000 counts for far more than an age gap of 40 years.
  z-score:
    also: [standard score]
    means: How many standard deviations a value lies above or below the mean. Subtract the mean, then divide by the standard deviation.
    example: With a mean of 40 and a standard deviation of 10, age 55 has a z-score of 1.5.
  decision boundary:
    forms: [boundary]
    means: The border, on a map of the features, at which a classifier's prediction changes from one class to another.
    example: If a model says yes only above 4 hours a week, its boundary is at 4 hours.
  decision region:
    means: All the feature values for which a classifier predicts the same class.
    example: On a chart of hours and income, the whole area where kNN answers "enrols".
  lazy learner:
    also: [instance-based learner]
    forms: [lazy learning]
    means: A model that mostly just stores its training records, and leaves the work until a prediction is wanted.
    example: kNN fits in an instant, but must search the stored records for each newcomer.
  non-parametric:
    forms: [nonparametric, non-parametric model]
    means: Not tied to a formula with a fixed number of coefficients, so that the model's shape can grow more detailed with more data.
    example: kNN can draw a ring-shaped boundary without being told to look for one.
  irrelevant feature:
    means: A feature that carries no information about the target.
    example: Shoe size, added to a kNN model of loan default, changes the neighbours for no good reason.
  curse of dimensionality:
    means: The way that data thins out as features are added, until even the nearest records are not very near.
    example: With ten levels each, 2 features make 100 combinations and 6 features make a million.

Probability:
  probability:
    means: A number from 0 (no chance) to 1 (certain) for how likely something is. It can be read as a long-run share or as a degree of belief.
    example: If 3 of 10 balls are red, a ball drawn at random is red with probability 0.3.
  outcome:
    means: One possible result of something left to chance.
    example: Rolling a 4 with a die.
  sample space:
    means: The set of all possible outcomes.
    example: For one roll of a die, it is 1, 2, 3, 4, 5 and 6.
  event:
    means: A set of outcomes that you are interested in. It happens when any one of them does.
    example: '"An even number" is the event made of the rolls 2, 4 and 6.'
  complement:
    means: The event that a given event does not happen. The two probabilities add up to 1.
    example: If P(rain) = 0.3, then P(no rain) = 0.7.
  union:
    means: The event that at least one of two events happens, written "A or B".
    example: With a die, "even or above 4" is 2, 4, 5 and 6.
  intersection:
    means: The event that two events both happen, written "A and B".
    example: With a die, "even and above 4" is just 6.
  mutually exclusive:
    also: [disjoint]
    means: Unable to happen together. For such events, P(A or B) = P(A) + P(B).
    example: One roll of a die cannot be both a 1 and a 6.
  joint probability:
    forms: [joint]
    means: The probability that two or more events all happen, written P(A and B).
    example: If 56 of 100 graduates studied STEM and have a job, P(STEM and employed) = 0.56.
  marginal probability:
    forms: [marginal]
    means: The probability of one event, whatever else happens. It is a row or column total in a table of joint probabilities.
    example: P(STEM) = 0.56 with a job + 0.03 without = 0.59.
  conditional probability:
    forms: [conditional]
    means: The probability of an event among only those cases in which another event happens. It is written P(A | B), and read "A given B".
    example: If 56 of 59 STEM graduates have a job, P(employed | STEM) = 56 / 59 = 0.949.
  independence:
    forms: [independent, independent events]
    means: Two events are independent when learning that one happened does not change the probability of the other.
    example: A coin's first toss says nothing about its second, so P(two heads) = 0.5 × 0.5.
  product rule:
    also: [multiplication rule]
    means: The rule that P(A and B) = P(A | B) × P(B). It holds whether or not the events are independent.
    example: If 30% of days are rainy and 90% of those begin cloudy, 27% of days are both.
  Bayes' theorem:
    also: [Bayes' rule]
    forms: [Bayes's theorem]
    means: The rule for updating a probability when you learn something new. The posterior is the prior times the likelihood, divided by the evidence.
    example: P(rain | clouds) = 0.30 × 0.90 / 0.445 = 0.607.
  prior:
    also: [prior probability]
    means: The probability of a class before you look at the record's features.
    example: If it rains on 30% of all days, the prior for rain is 0.30.
  likelihood:
    means: How probable the thing you observed would be, if a given class were the true one. For a measurement, a density takes the place of the probability.
    example: If 90% of rainy days begin cloudy, the likelihood P(clouds | rain) is 0.90.
  evidence:
    also: [marginal likelihood]
    means: In Bayes' theorem, the overall probability of what you observed. It is prior × likelihood, added up over all the classes.
    example: P(clouds) = 0.30 × 0.90 for rainy days + 0.70 × 0.25 for dry days = 0.445.
  posterior:
    also: [posterior probability]
    means: The probability of a class after you take the record's features into account.
    example: Seeing clouds raises the probability of rain from a prior of 0.30 to a posterior of 0.607.
  base rate:
    also: [prevalence]
    means: The share of a whole group that belongs to a class. When it is tiny, even a good test's alarms can be mostly false.
    example: A condition found in 1 person out of 1,000 has a base rate of 0.1%.

Naive Bayes:
  Naive Bayes:
    forms: [Naïve Bayes]
    means: A classifier that multiplies each class's prior by one likelihood per feature, and picks the class with the largest product. It is "naive" because it treats the features as independent within each class.
    example: Buyer, 0.5 × 0.6 × 0.8 = 0.24, beats non-buyer, 0.5 × 0.4 × 0.2 = 0.04.
  conditional independence:
    also: [independence given the class]
    forms: [conditionally independent, naive assumption]
    means: Once you know the class, one feature tells you nothing more about another. The features may still be related in the data as a whole.
    example: If 50% of spam says "free" and 20% says "win", it implies that 10% of spam says both.
  normalising:
    forms: [normalise, normalised, normalisation, normalize, normalizing]
    means: Dividing each class's product by the total for all classes, so that the results add up to 1. Some books use the same word for scaling features.
    example: 0.24 and 0.04 become 0.24 / 0.28 = 0.857 and 0.04 / 0.28 = 0.143.
  zero-frequency problem:
    also: [zero-count problem]
    forms: [zero count]
    means: A level never seen with a class gets a likelihood of zero. That wipes out the class, whatever the other features say.
    example: 0.5 × 0.99 × 0.99 × 0 = 0.
  smoothing:
    also: [additive smoothing]
    forms: [smoothed, Laplace smoothing, add-one smoothing, Laplace correction]
    means: Adding a small amount to every count, so that no likelihood is zero. Adding 1 is called add-one or Laplace smoothing.
    example: With two levels, a count of 0 out of 3 becomes (0 + 1) / (3 + 2) = 0.2.
  m-estimate:
    means: Smoothing that adds m imaginary records, of which a share p have the level. The likelihood is (count + m × p) / (n + m), where n is the number of records in the class.
    example: With m = 2 and p = 0.5, a count of 0 out of 100 becomes 1 / 102.
  underflow:
    means: What happens when a number is too close to zero for the computer to store, and becomes exactly zero. Adding logarithms instead of multiplying avoids it.
    example: Multiply 200 likelihoods of 0.01 in Python, and the answer is 0.0.
  density:
    also: [probability density]
    means: The height of a curve whose areas are probabilities. A density is not itself a probability, and can be above 1.
    example: With a density of 0.04 per year at age 30, about 4% of people are between 29.5 and 30.5.
  normal distribution:
    also: [normal curve, Gaussian distribution, bell curve]
    forms: [normal, normal density, Gaussian]
    means: A symmetric, bell-shaped density that is fixed by its mean and standard deviation.
    example: With a mean of 170 cm and a standard deviation of 10, about 68% of heights lie between 160 and 180.
  kernel density:
    also: [kernel density estimate, KDE]
    means: A density made by putting a small bump on every observed value and averaging the bumps. It can take almost any shape.
    example: Ages bunched near 20 and near 60 give two humps, where a normal curve has only one.
  bandwidth:
    means: The width of each bump in a kernel density. Narrow bumps make a spiky curve, and wide ones a smooth curve.
    example: A bandwidth of 2 years keeps humps at ages 20 and 60 apart. One of 30 years merges them.
  binning:
    also: [discretisation]
    forms: [bin, binned]
    means: Turning a numeric feature into a categorical one by cutting it into ranges.
    example: Age becomes "under 30", "30 to 59" or "60 and over".
  multinomial Naive Bayes:
    means: Naive Bayes for features that are counts, such as how often each word appears. The name is about the features, not the number of classes.
    example: In "win win now", the likelihood of "win" is multiplied in twice.
  bag of words:
    also: [word counts]
    means: A way to describe a text by how often each word appears, ignoring their order.
    example: '"Call me, call now" becomes call 2, me 1, now 1.'

Judging a classifier:
  positive class:
    means: The class that you are trying to find. It need not be good news.
    example: In a spam filter, spam is the positive class and all other messages are negative.
  score:
    also: [propensity]
    forms: [predicted probability]
    means: A number that a classifier gives a record, higher when the class seems more likely. It is often an estimated probability.
    example: A visitor scored 0.8 is a better prospect than one scored 0.3.
  cutoff:
    also: [threshold]
    forms: [cut-off]
    means: The value that a score must exceed for the record to be predicted positive.
    example: A score of 0.4 is negative at a cutoff of 0.5, and positive at a cutoff of 0.2.
  confusion matrix:
    also: [classification table]
    forms: [confusion matrices]
    means: A table that counts records by their actual class and their predicted class.
    example: Of 20 spam messages, 15 are caught and 5 missed. Of 80 real ones, 10 are blocked and 70 let through.
  true positive:
    also: [TP]
    means: A record that is predicted positive and really is positive.
    example: A spam message that the filter catches.
  false positive:
    also: [FP, false alarm]
    means: A record that is predicted positive but is really negative.
    example: A friend's message that the filter blocks as spam.
  true negative:
    also: [TN]
    means: A record that is predicted negative and really is negative.
    example: A friend's message that the filter lets through.
  false negative:
    also: [FN, miss]
    means: A record that is predicted negative but is really positive.
    example: A spam message that the filter lets through.
  accuracy:
    means: The share of all predictions that are right.
    example: 85 right out of 100 is an accuracy of 85%.
  error rate:
    also: [misclassification rate]
    means: The share of all predictions that are wrong. It is 1 minus the accuracy.
    example: 15 wrong out of 100 is an error rate of 15%.
  sensitivity:
    also: [recall, true positive rate]
    means: Of the records that really are positive, the share that the classifier finds.
    example: Catching 15 of 20 spam messages is a sensitivity of 75%.
  specificity:
    also: [true negative rate]
    means: Of the records that really are negative, the share that the classifier calls negative.
    example: Letting through 70 of 80 real messages is a specificity of 87.5%.
  precision:
    also: [positive predictive value]
    means: Of the records that the classifier calls positive, the share that really are.
    example: If 15 of 25 blocked messages are spam, the precision is 60%.
  false positive rate:
    means: Of the records that really are negative, the share wrongly called positive. It is 1 minus the specificity.
    example: Blocking 10 of 80 real messages is a false positive rate of 12.5%.
  kappa:
    also: [Cohen's kappa]
    means: How far accuracy has moved from chance agreement (0) towards perfect (1). Chance here means making the same mix of predictions at random.
    example: With accuracy 0.85 and chance agreement 0.65, kappa is 0.20 / 0.35 = 0.57.
  naive rule:
    also: [majority-class baseline]
    forms: [baseline, no-information rate]
    means: Ignoring the features and always predicting the commonest class of the training set. It is a baseline for accuracy, and has nothing to do with Naive Bayes.
    example: If 80% of messages are real, always saying "not spam" is 80% accurate and catches nothing.
  class imbalance:
    forms: [imbalanced, imbalance, imbalanced classes]
    means: One class being much rarer than another, which can make a useless classifier look accurate.
    example: When 1% of payments are fraud, never raising an alarm is 99% accurate.
  misclassification cost:
    forms: [cost]
    means: What one wrong prediction loses you. A false positive and a false negative seldom cost the same.
    example: A wasted call costs $1 and a missed customer $5, so 10 wasted calls and 4 misses cost $30.
  cumulative gains:
    also: [gains chart]
    forms: [gains, gains curve, cumulative gains chart]
    means: The share of all positives that you reach by working down the records from the highest score.
    example: If the top 20% of scores hold 40 of the 100 buyers, the gain at 20% is 40%.
  lift:
    forms: [decile lift, lift chart]
    means: The share of positives in a chosen group divided by their share among all records. Picking at random gives a lift of about 1.
    example: If 30% of the top-scored group buy, against 10% of everyone, the lift is 3.
  decile:
    means: One of ten groups of about equal size, made after sorting the records by score.
    example: Of 400 visitors, the 40 with the highest scores are the top decile.
  ROC curve:
    also: [receiver operating characteristic]
    forms: [ROC]
    means: A chart of sensitivity against the false positive rate, with a point for every cutoff. The nearer it comes to the top left corner, the better.
    example: A cutoff with sensitivity 0.75 and specificity 0.90 is the point 0.10 across and 0.75 up.
  AUC:
    also: [area under the ROC curve]
    forms: [area under the curve]
    means: The chance that a randomly chosen positive has a higher score than a randomly chosen negative, with a tie counting as half. Guessing gives 0.5, and perfect ranking gives 1.
    example: With an AUC of 0.8, the buyer outscores the non-buyer in 8 pairs out of 10.
  calibration:
    forms: [calibrated]
    means: How well predicted probabilities match how often things really happen. A model can rank records well and still be badly calibrated.
    example: Of the records given about 0.7 by a calibrated model, about 70% are positive.
  Brier score:
    means: The mean squared gap between each predicted probability and what happened, counted as 1 or 0. Lower is better.
    example: Giving 0.8 to one positive record and 0.4 to one negative record scores (0.04 + 0.16) / 2 = 0.10.

Python:
  cell:
    also: [code cell]
    means: A box of code on the page that you can change and run. Its result appears below it.
    example: Run a cell that holds `2 + 3`, and it shows 5.
  variable:
    means: In Python, a name that holds a value so that you can use it again. In statistics, the same word means a column of data.
    example: After `age = 30`, the code `age + 1` gives 31.
  string:
    means: A piece of text in code, written between quotation marks.
    example: '`"30"` is a string, but `30` is a number.'
  list:
    means: Several values in order, written between square brackets. Positions are counted from 0.
    example: If `ages = [25, 30, 41]`, then `ages[0]` is 25.
  dictionary:
    also: [dict]
    means: A collection in which each value is looked up by a key, such as a name. It is written between curly brackets.
    example: 'If `visitor = {"Age": 30, "Hours": 3}`, then `visitor["Age"]` is 30.'
  function:
    means: A named piece of code that does one job. You run it by writing its name followed by round brackets.
    example: '`len([25, 30, 41])` counts the values and gives 3.'
  argument:
    means: A value that you hand to a function, inside its round brackets. It may be given by name.
    example: In `wc.KNN(k=5)`, the argument `k` is 5.
  method:
    means: A function that belongs to a value, and is written after it with a dot.
    example: '`gym.head()` shows the first five rows of the table `gym`.'
  library:
    also: [package]
    means: Ready-made code that you bring in with `import`.
    example: After `import whichclass as wc`, the course's tools all start with `wc.`
  loop:
    also: [for loop]
    means: Code that repeats the same steps once for each value in a collection.
    example: '`for age in [25, 30]: print(age)` prints 25 and then 30.'
  array:
    also: [NumPy array]
    means: Values of one kind, in a row or a grid, from the NumPy library. Arithmetic and comparisons act on all of them at once.
    example: '`np.array([2, 5]) * 60` gives 120 and 300.'
  data frame:
    forms: [DataFrame]
    means: A table in code, with a row for each record and a named column for each fact. In Python it comes from the pandas library.
    example: If `gym` is a data frame, `gym["Age"]` is its column of ages.
  traceback:
    also: [error message]
    means: Python's report of where and why the code stopped. Start with the line that names the kind of error.
    example: "`NameError: name 'gmy' is not defined` points to a mistyped name."
