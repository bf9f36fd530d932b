#include "generate/case_config.hpp"

#include "model/features.hpp"
#include "model/fit.hpp"
#include "model/rect.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

// For an engine that states no limits.
constexpr double usual_max_speed = 200'000;
constexpr double usual_min_size = 1.0 / 16;
constexpr double usual_max_coordinate = 500'000;

// Most cases stay under this speed, where games are.
constexpr double game_speed = 20'000;

}  // namespace

CaseConfig::CaseConfig(Dice& dice, const Greeting& engine, const Scenario* base) : dice_(dice), engine_(engine) {
  choose_features();
  choose_settings();
  choose_numbers();
  if (base == nullptr) return;
  settings_.tick_hz = engine.fixed.tick_hz.value_or(base->tick_hz);
  settings_.max_frame_ms = engine.fixed.max_frame_ms.value_or(base->max_frame_ms);
  if (base->gravity != Vec2{}) settings_.gravity = base->gravity;
}

void CaseConfig::choose_features() {
  const double share = dice_.one_of({0.0, 0.15, 0.15, 0.4, 0.4, 1.0});
  for (const Feature feature : list_features(engine_.features)) features_.set(feature, dice_.chance(share));
}

void CaseConfig::choose_settings() {
  const FixedSettings& fixed = engine_.fixed;
  const double other_hz = dice_.one_of<double>({10, 20, 30, 50, 59.94, 62.5, 64, 100, 120, 144, 240});
  settings_.tick_hz = fixed.tick_hz.value_or(dice_.chance(0.6) ? 60 : other_hz);
  const double other_cap = std::max(dice_.one_of<double>({50, 100, 133, 500, 1000}), 3000 / settings_.tick_hz);
  settings_.max_frame_ms = fixed.max_frame_ms.value_or(dice_.chance(0.7) ? 250 : std::ceil(other_cap));
  if (fixed.gravity) {
    settings_.gravity = *fixed.gravity;
  } else if (engine_.has(Feature::Gravity) && dice_.chance(0.4)) {
    const double pull = dice_.one_of<double>({100, 600, 980, 980, 1800, 5000});
    settings_.gravity = dice_.chance(0.75) ? Vec2{0, pull} : any_direction(pull);
  }
}

void CaseConfig::favour_gravity() {
  if (engine_.fixed.gravity || !engine_.has(Feature::Gravity) || dice_.chance(0.4)) return;
  const double pull = dice_.one_of<double>({300, 600, 980, 1800});
  settings_.gravity = dice_.chance(0.8) ? Vec2{0, pull} : dice_.one_of({Vec2{0, -pull}, Vec2{pull, 0}, Vec2{-pull, 0}});
}

void CaseConfig::choose_numbers() {
  const Limits& limits = engine_.limits;
  const double max_speed = std::min(limits.max_speed.value_or(usual_max_speed), valid::max_speed);
  top_speed_ = dice_.chance(0.85) ? std::min(max_speed, game_speed) : max_speed;

  const double min_size = std::max(limits.min_size.value_or(usual_min_size), valid::min_size);
  const bool fine = dice_.chance(0.2);
  least_size_ = fine ? min_size : std::max(min_size, 1.0);
  size_scale_ = std::max({fine && dice_.chance(0.3) ? 1.0 / 16 : 1.0, least_size_ / 2, 1.5 * engine_.tolerance});

  const double range = std::min(limits.max_coordinate.value_or(usual_max_coordinate), valid::max_coordinate);
  const double distance = dice_.chance(0.2) ? dice_.scale(range / 256, range * 0.9) : std::min(range / 4, 400.0);
  if (dice_.chance(0.7)) origin_ = any_direction(distance);

  quantum_ =
      fine ? dice_.one_of({1.0 / 256, 1.0 / 256, 0.001, 0.0}) : dice_.one_of({1.0, 1.0, 1.0, 4.0, 0.25, 0.1, 0.0});
  exact_ = false;
  if (limits.grid || (quantum_ > 0 && std::ldexp(1, std::ilogb(quantum_)) == quantum_)) make_exact();
}

void CaseConfig::make_exact() {
  if (!exact_ && (quantum_ == 0 || std::ldexp(1, std::ilogb(quantum_)) != quantum_)) quantum_ = 0.25;
  exact_ = true;
  // A tolerance under a float's last place shows that the engine has better numbers.
  const double float_place = std::ldexp(1, std::ilogb(largest_part(origin_) + 4096) - 22);
  if (engine_.tolerance >= float_place / 4) quantum_ = std::max(quantum_, float_place);
  quantum_ = engine_.limits.grid.value_or(quantum_);
  origin_ = {snap(origin_.x), snap(origin_.y)};
}

double CaseConfig::snap(double px) const {
  if (quantum_ == 0) return px;
  // Dividing gives the double that a person would get by typing the decimal.
  return exact_ ? std::round(px / quantum_) * quantum_ : std::round(px / quantum_) / std::round(1 / quantum_);
}

double CaseConfig::side(double px) const {
  const double least = quantum_ == 0 ? least_size_ : std::max(least_size_, snap(least_size_ + quantum_ * 0.499));
  return std::max(snap(px), least);
}

double CaseConfig::body_size() const {
  const double px = dice_.chance(0.4) ? dice_.one_of<double>({4, 8, 10, 16}) : dice_.scale(2, 48);
  const double size = side(dice_.chance(0.04) ? 4 * size_scale_ * dice_.scale(12, 64) : px * size_scale_);
  const double largest = largest_mover_side(engine_.limits);
  if (size <= largest) return size;
  return snap(largest) <= largest ? side(largest) : side(largest - quantum_);
}

double CaseConfig::thickness() const {
  return side(dice_.chance(0.2) ? 0 : dice_.scale(least_size_, 24 * size_scale_));
}

double CaseConfig::gap(double most) const {
  const double px = dice_.chance(0.2) ? 0 : snap(dice_.between(0, most));
  // With inexact numbers a touch may come out as an overlap, which no engine has to handle.
  return exact_ ? px : std::max(px, 0.1);
}

double CaseConfig::step_between(double low_speed, double high_speed) const {
  const double least = std::max(low_speed, 2 * engine_.limits.min_speed.value_or(0));
  const double step = dice_.scale(std::min(least, high_speed), high_speed) / settings_.tick_hz;
  // A whole step arrives exactly on a face.
  const double whole = snap(step);
  return whole > 0 && whole * settings_.tick_hz <= top_speed_ && dice_.chance(0.6) ? whole : step;
}

double CaseConfig::step() const {
  if (dice_.chance(0.04)) return top_speed_ / settings_.tick_hz;
  constexpr double crawl_speed = 1;
  if (dice_.chance(0.03) && !engine_.limits.min_speed) return step_between(crawl_speed, std::min(15.0, top_speed_));
  return step_between(dice_.chance(0.7) ? top_speed_ / 64 : 15, top_speed_);
}

double CaseConfig::slow_step() const {
  const double least = std::max(20.0, visible_step() * settings_.tick_hz / 4);
  return step_between(least, std::min(top_speed_, std::max(1000.0, 4 * least)));
}

Vec2 CaseConfig::any_direction(double step) const {
  const double across = dice_.one_of({0.0, 0.0, 1.0, dice_.unit(), dice_.unit()});
  const Vec2 way{dice_.sign() * step, dice_.sign() * (across == 1 ? step : snap(across * step))};
  return dice_.chance(0.5) ? way : Vec2{way.y, way.x};
}

}  // namespace tickcheck
