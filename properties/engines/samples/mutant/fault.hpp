// The switches of the mutant engine, grouped by the property that each breaks. fault.cpp says what each does.
#pragma once

#include <span>
#include <string_view>

namespace tickcheck::mutant {

enum class Fault {
  None,

  WallsUnswept,
  LeftwardUnswept,
  SlowMovesUnswept,
  SweepCutShort,
  SecondLegUnswept,
  FarWallsLost,
  ThinWallsLost,
  PushIgnoresWalls,
  CrushIgnoresWalls,
  CornerCut,
  MoversUnswept,
  OneWayUnswept,
  HighLayersLost,
  TouchTakenForOverlap,
  SpawnedWallLost,
  FourthBodyLost,
  MoversPassOnY,
  SpawnTickUnswept,
  TeleportTickUnswept,
  SpawnedWallLate,
  BrokenWallGivesWay,
  BuriedBodyUnswept,
  RisingOneWayMisses,
  PushIgnoresOneWay,
  OneWayOnlyFromTheAir,
  PushIgnoresMovers,
  RiderCarriedIntoWalls,

  FirstListedWallWins,
  FirstListedMovesFirst,
  ContactsInListOrder,
  DamageInTurn,
  FirstListedMaterial,

  KillATickLate,
  CorpseBlocks,
  DeadWallBlocks,
  CorpseThinks,
  ZeroHpSurvives,
  DiesOnceAHit,
  RemovalSkipsNext,
  RemovalRepeatsLast,
  StaleIdReachesHeir,
  DeathsOnceAFrame,
  ExitOnDeath,
  AiChasesCorpse,
  IdleAiSteersForCorpse,
  CorpseTripsWalkers,
  SleeperLeftHanging,

  InputsAtFrameStart,
  GravityOnceAFrame,
  DragByFrameTime,
  AiOnceAFrame,
  EmptyFrameEndsContacts,
  DrawingWritesBack,

  NoFrameCap,
  CapHardCoded,
  CapAStepOver,
  SlowMotionUncapped,

  ContactsOutliveWorld,
  AccumulatorOutlivesWorld,
  UnseededTies,

  RemainderDropped,
  WholeMsFrames,
  WholeMsTick,
  NegativeFramesCount,
  ScaleBeforeClamp,
  FiveStepsAtMost,
  PauseBanksTime,

  StillAxisUnchecked,
  SeamSnag,
  UpwardSeamSnag,
  FatWalls,
  LeaderLeftBehind,
  OneSidedMask,
  OneWayBlocksBelow,
  SensorStopsFastBodies,
  WalkersIgnoreMasks,
  MovingOneWaySolid,
  PairsIgnoreMasks,
  WallsStopSensors,

  InputsATickLate,
  ImpulseAfterMove,
  LastInputWins,
  InputsBackwards,
  PressLostInEmptyFrame,
  PressRepeats,
  AnimationLags,
  SpawnWaitsATick,
  TeleportAfterMove,
  RunningJumpLost,
  GroundedForEver,
  DragPerTick,
  DragIgnoresLocalTime,
  GravityIgnoresLocalTime,
  AiSeesLastTick,
  AiIgnoresSight,

  AlphaBackwards,
  AlphaReachesOne,
  TeleportSmeared,
  SpawnSmeared,
  PreviousOnceAFrame,
  EmptyFrameUnblended,
  AlphaInHalves,
  RestingBodyNotDrawn,

  SensorsUnswept,
  SensorsUnsweptOnY,
  SensorMotionIgnored,
  EnterEveryTick,
  NoExitInOneTick,
  SilentStartInside,
  OneSensorAtATime,
  TeleportTripsSensors,
  SpawnTickUnsensed,
  KinematicNeverExits,

  SnapshotOmitsVelocity,
  SnapshotOmitsHp,
  SnapshotOmitsContacts,
  SnapshotOmitsVisits,
  DeadStayDead,
  SpawnedOutliveRestore,

  // contact-response
  GluedToFaces,
  HangsOnWalls,
  CeilingKeepsJump,
  FallBuildsUpOnFloor,
  FloorsKick,
  SmoothFacesRub,
  SlideKeepsFullSpeed,
  BlockedMoveDropped,
  EverythingBounces,
  RestitutionIgnored,
  RestitutionsAdded,
  RestingBodiesBounce,
  PlatformsDoNotCarry,
  RiderCarriedTwice,
  LiftsStopTheFall,
  ShoveOutrunsVelocity,
  LiftEdgeSheds,

  // contact-events
  ContactEveryTick,
  HurtsEveryTick,
  ContactToldByBoth,
  ContactsNeverEnd,
  OneContactATick,
  CeilingsNotReported,
  OnlyLowerIdHurts,
  CrushedEveryTick,
  CrushNotReported,
  PushTakenForCrush,

  // symmetry
  GapOnTheLeft,
  NegativeWallsOffByOne,
  LeftEdgeHalfOpen,

  // These need a large world or a long run.
  CellHolds64Walls,
  TreeHolds1024Walls,
  RebuildLosesWalls,
  RestingBodySinks,
  ListHolds256Movers,
  QueueHolds256Inputs,
  HandlesWrap,
  TickCounterWraps,
  SleeperIgnoresInputs,
  BufferHolds64Enters,
  HistoryHolds256Ticks,

  TickCounter16Bits,
  MicrosecondsWrap,
  ContactSerialWraps,
  PoolLeaksSlots,
  WallIndex15Bits,
  TableHolds2048Visits,
  HistoryHolds16384Ticks,
  Id65535IsNobody,
  SlowedBouncerMissesOneWay,
  DeathHidesSpawnedWall,
  HurtHunterUnsensed,
  HeavyJumperLosesImpulse,
};

struct FaultInfo {
  Fault fault = Fault::None;
  std::string_view name;
  std::string_view property;  // the one that should catch it; others may too
  std::string_view summary;   // what the engine does wrong
};

}  // namespace tickcheck::mutant

namespace tickcheck {

// Those that show in a world of at most four bodies, and soon.
std::span<const mutant::FaultInfo> mutant_faults();
// Those that show only in a large world or a long run.
std::span<const mutant::FaultInfo> large_mutant_faults();
// Those that the default `check` misses: behind a wide counter, a large buffer, one number, or several conditions at
// once.
std::span<const mutant::FaultInfo> deep_mutant_faults();

}  // namespace tickcheck
