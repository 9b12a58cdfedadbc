#pragma once

#include "core/storeys.h"

#include <cstddef>

// The thresholds of the contact and joint scheme, each with its reason. None is in metres or seconds. A length is a
// share of a contact's size, which is the inner radius of its thinner body, and a time is a share of the island's
// resolution: a named method's step, or for an adaptive one a time that follows from the bodies (see island.h).
// What differs from one regime to another is in Regime, and an algorithm's own budget is named beside its use.
namespace impetus::base::tolerance {

// Round-off

/// The share of a number that is lost in a short sum; and so in a few roundings, in a long sum, and in a solve.
inline constexpr double roundingOfSum = 1e-14;
inline constexpr double rounding = roundingOfSum / 10;
inline constexpr double roundingOfLongSum = 10 * roundingOfSum;
inline constexpr double roundingOfSolve = 100 * roundingOfSum;
/// A length under this has no square.
inline constexpr double underflow = 1e-150;
/// How many times its estimated round-off is allowed to a plain result, to that of an iteration, to a speed that comes
/// of places, and to the work that is done at it.
inline constexpr double fewRoundOffs = 16;
inline constexpr double manyRoundOffs = 1e3;
inline constexpr double roundOffsOfSpeed = 10;
inline constexpr double roundOffsOfWork = 10 * roundOffsOfSpeed;
/// A solve aims this many times under the tolerance by which its result will be judged.
inline constexpr double solveMargin = 100;
/// A share of the forces at work that is only round-off. Forces that balance more closely still are not solved again.
inline constexpr double force = 1e-10;
inline constexpr double balanced = force / 10;
/// A share of the largest force, impulse, energy or time in view that is too small to count.
inline constexpr double negligible = 1e-9;

// Touching

/// A gap below this is zero. It is well above round-off, and far below anything that can be seen.
inline constexpr double gap = 1e-9;
/// Bodies within so many such gaps are near enough to be looked at.
inline constexpr double nearGaps = 10;
inline constexpr double nearRoundOffs = nearGaps * manyRoundOffs;
/// A point's radius. With none at all it would slip between the ground and a box that stands on it.
inline constexpr double gapsInPoint = 100;
/// A speed is zero if it covers less than this in one resolution.
inline constexpr double speed = 1e-11;
/// A step in a surface that is lower than this is ridden over, so that flush faces do not catch.
inline constexpr double slop = 1e-5;
/// Fixed bodies that are this near make a seam, and a point this near to a track's normal is abreast of its foot.
inline constexpr double seam = 1e-6;
inline constexpr double abreast = 1e-7;
/// In radians, the least that counts as a corner of a track or a wrap of a rope. A disc fits a hollow no more closely.
inline constexpr double leastBend = 1e-6;
/// The cosines above which two normals are those of one flat contact, of one touch on a track, of one surface, of one
/// arrow in a diagram, and of one contact a step later.
inline constexpr double sameFlat = 1 - 1e-9;
inline constexpr double sameTouch = 1 - 1e-6;
inline constexpr double sameSurface = 0.999;
inline constexpr double sameArrow = 0.99;
inline constexpr double sameContact = 0.7;
/// A disc counts as flat under a polygon if it bulges by less than this across the polygon's width.
inline constexpr double flatBulge = 1e-4;
/// Bodies that start this deep in each other, and cannot be moved apart, are wedged. At the second depth, their lane
/// cannot start.
inline constexpr double wedged = 1e-3;
inline constexpr double deeplyWedged = 0.5;
/// Bodies that graze may dip this share of their outer radius into each other unseen, if they are out again by the end
/// of the step. Looking closer would take endless looks.
inline constexpr double graze = slop;
/// The same for bodies that touch already, whose paths are only near the truth as they roll or pivot.
inline constexpr double grazeInContact = 1e-2;
/// A body that is this deep in one branch of a crossing, and near the other, is passing through it.
inline constexpr double passedBranch = 0.05;

// Impacts and forces

/// A hop that would be over within this time is rest. That ends the endless run of ever smaller bounces.
inline constexpr double shortestHop = 0.5;
/// Rounds of impact that are this much weaker than the first do not bounce, or with e < 1 they could go on for ever.
inline constexpr double weakestRound = 1e-7;
/// A rough wire's friction follows its load, and that load may follow the friction. They get so many rounds to agree.
inline constexpr int frictionRounds = 30;
/// Friction that has this share of its bound is at it.
inline constexpr double atBound = 0.999;
/// Velocities that go against a joint by this share of their size are an impact on it.
inline constexpr double jolt = 1e-7;
/// A force is left open by statics if supports of uneven lengths put this share of their stress into it.
inline constexpr double selfStress = 1e-4;
/// A contact at rest takes a blow together with the body on it, if its load would give this share of the island's pull.
/// The balls of a cradle that lean on each other a little still pass it along.
inline constexpr double bearingLoad = 0.05;
/// Friction has jammed if its forces would bring so many times the energy there is into play within one step.
inline constexpr double jammedEnergy = 16;
/// The most that is left of the speeds at a contact outside a crowd, where they cannot be solved to round-off.
inline constexpr double jammedResidual = 1e-5;

// Chatter

/// A contact creeps if its speed is under so many times what the pull gives in a resolution. An elastic one must be
/// slower still, as it should lose nothing. Its gap must be under the size divided by the last number.
inline constexpr double creep = 2;
inline constexpr double elasticCreep = 0.1;
inline constexpr double gapsOfCreep = 20;
/// A creeping impact or a change of contact counts as one event of chatter, and any other impact with a loss as this.
inline constexpr double lossyChatter = 1.0 / 16;
/// After so many, a few bodies or more begin to settle; and after so many more they are a crowd.
inline constexpr double chatterAmongFew = 12;
inline constexpr double chatterAmongMany = 2;
inline constexpr double chatterOfSettling = 16;
/// The count starts again after this time.
inline constexpr double chatterTime = 10;

// Crowds

/// Over so many bodies that are near one another make a crowd once they chatter, and stay one while so many pairs bear
/// a load. Locating each of their events would step them all for each. Over the last number, the loads alone make one.
inline constexpr int crowdBodies = 20;
inline constexpr int crowdLoads = 8;
inline constexpr int mostQuietBodies = 250;
/// A speed is real only above so many times the residual, and a contact that stuck has broken loose above so many.
inline constexpr double noiseInResidual = 3;
inline constexpr double slipInResidual = 10;
/// A load that gives this share of the residual in a step holds a body back between its bounces.
inline constexpr double faintestLoad = 1e-3;
/// How closely the instant is located at which a calm crowd breaks loose.
inline constexpr double crowdChangeTime = 1.0 / 32;
/// A crowd's step is split so that no body moves by more than this many outer radii.
inline constexpr double crowdTravel = 1.5;
/// The residual that a crowd is solved to: a share of its fastest speed, and of a size in one step.
inline constexpr double crowdResidual = 1e-2;
/// The same in an adaptive lane, whose ledger must close more tightly.
inline constexpr double adaptiveCrowdResidual = crowdResidual / 5;
/// Unequal masses lower it to no less than this share, and a tower by this many times its height over its width.
inline constexpr double residualOfUnequal = 0.05;
inline constexpr double towerLeverage = 10;
/// A crowd is at rest once its speeds and accelerations are this share of what its pull alone would give in a step.
/// A true acceleration that small is lost: under gravity, it would move a body by 0.2 mm in a minute.
inline constexpr double rest = 1e-8;
/// Below this share, a few steps that are solved closely bring it to rest sooner than many that are not.
inline constexpr double calm = 1e-3;
/// A crowd's bounces that come within this share of a step are one impact.
inline constexpr double sameInstant = 1e-5;
/// The residual of such an impact among more than two bodies, as a share of the speed at which they meet.
inline constexpr double sharedBounce = 5e-5;
/// Overlap that is left alone in a crowd. At twice this the bodies are moved apart.
inline constexpr double crowdOverlap = 2e-3;
/// The energy that a crowd's contacts may make in one step before it is split, as a share of its kinetic energy.
inline constexpr double crowdGain = 1e-3;
/// Bodies in a crowd sink in a little, so they need more slop.
inline constexpr double crowdSlop = 10 * crowdOverlap;

// Locating events

/// How closely an impact is located, if its gap has not closed to zero before.
inline constexpr double impactTime = roundingOfLongSum;
/// How often the time is halved to find where paths meet a track, or meet again at a second corner.
inline constexpr int halvingsOnTrack = 32;
inline constexpr int halvingsForCorner = 40;
/// An island of up to so many bodies is followed more closely.
inline constexpr std::size_t fewBodies = 4;
/// How closely sticking, slipping and lift-off are located among a few bodies, and among more. A change of force that
/// is a little late matters only at second order.
inline constexpr double changeTime = 1e-7;
inline constexpr double changeTimeAmongMany = 1e-4;

// Switches

/// A lead that would reach zero within this time is on its switch.
inline constexpr double onSwitch = 1e-9;
/// Passes through a switch that pushes back from both sides end in rest once they are shorter than a hop, and this
/// much slower than the fastest. What is then taken from the motion is the square of this.
inline constexpr double faintestPass = 1e-3;
/// An adaptive step changes the side of a held switch by no more than this share of the room that it has left, which
/// counts as at least the second number.
inline constexpr double switchSwing = 0.5;
inline constexpr double leastRoomOnSwitch = 2e-3;
/// Friction that is typed as vx/speed may hold a body once it has this share of the scene's speed. It then has the
/// square of this share of its way to go.
inline constexpr double crawl = 1e-6;
/// How often a step may be halved to show that no switch is in it, or no pulse. One that is there takes about 50.
inline constexpr int halvingsForSwitch = 2000;
inline constexpr int halvingsForPulse = 100;
/// How many shorter steps may look for a crossing that the paths show and the method itself does not make.
inline constexpr int looksInStep = 8;
/// A condition that comes to rest within this share of the run from turning true has turned true.
inline constexpr double arrival = 1e-9;

// Choosing and splitting steps

/// An adaptive lane's resolution: this share of the time in which a body falls by its own radius, or at most a share of
/// the run.
inline constexpr double resolutionOfFall = 0.01;
inline constexpr double resolutionOfRun = 1e-3;
/// The energy that holding contact forces over one step may make or lose, as a share of the island's kinetic energy.
inline constexpr double contactEnergy = 5e-5;
/// In radians, how far a loaded contact may turn in one step of an adaptive lane. The error in time goes as its square.
inline constexpr double contactTurn = 0.02;
/// In radians, how much of a track's bending one step of any method may pass. With more it could miss a whole bump.
inline constexpr double trackTurn = 0.5;
/// A step is split no finer than this.
inline constexpr double shortestSplit = 1.0 / 4096;
/// The same where a named method fails on joints alone. It is then going astray, and finer steps only prolong that.
inline constexpr double shortestSplitForJoints = 1.0 / 64;
/// The next try is this share of the step that would just have fitted, and differs from the last by at most so much.
inline constexpr double stepSafety = 0.9;
inline constexpr double mostGrowth = 5;
/// A lane's own tolerance scales those of its contacts, by no more than this factor either way.
inline constexpr double mostLeeway = 20;
/// A body that has hardly stirred is not held to its own tiny motion, but to the island's largest divided by this.
inline constexpr double stillestBody = 100;
/// The automatic lane answers to its ledger too, so its tolerance is eased by these factors. That spares it a precision
/// that held contact forces would waste, and lets it stride over a stiff quiver that holds no energy.
inline constexpr double easingInContact = 100;
inline constexpr double easingWhenStiff = 1e3;
/// It takes to its stiff method if that can step so many times as far, and leaves it under so many.
inline constexpr double stiffGain = 20;
inline constexpr double leastStiffGain = 4;

// Joints

/// An equation follows from the others if this is all that is left of its pivot: the square of an angle. As a trace on
/// a diagonal, it picks one answer where there are many.
inline constexpr double redundantPivot = 1e-10;
/// A joint that is off by this share of its arm has come apart.
inline constexpr double tornJoint = 1e-2;
/// A rope has run into a guide once this share of the way there is left, and a step may go the second share of it.
inline constexpr double ropeRunIn = 1e-3;
inline constexpr double ropeApproach = 0.7;
/// In radians, how far a rope may swing about a disc in one step.
inline constexpr double ropeSwing = 1;
/// A rope is shown as slack by this share of its length, and as cutting a body by this share of its size.
inline constexpr double ropeSlack = nearGaps * gap;
inline constexpr double ropeCut = 0.05;

// Warnings

/// A first-order method that starts from rest is off by about 1/n of the energy at play after n steps. A share this
/// many times larger is a lasting fault.
inline constexpr double startUpError = 4;
/// At rest, the energy at play is the work of lifting each body by this share of its size.
inline constexpr double hair = 1e-3;
/// The energy error, as a share of the energy at play, above which a named method and the automatic lane are reported.
inline constexpr double namedWarning = 0.05;
inline constexpr double automaticWarning = 1e-3;
/// What the automatic lane's steps may get wrong over a whole run, if all add up.
inline constexpr double automaticLedger = automaticWarning / 2;
/// An impact that takes this share of the energy at play leaves a motion that is judged by itself, but never as one of
/// less than the second share: that is as good as rest.
inline constexpr double totalImpact = 1 - namedWarning;
inline constexpr double leastAfterImpact = 1e-4;

} // namespace impetus::base::tolerance
