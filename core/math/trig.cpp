#include "core/math/trig.hpp"

#include <numbers>

namespace campwatch {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180.0;
constexpr double rounding = 1e-9;

// Taylor series by Horner's rule; within an eighth of a turn, nine terms reach the last bit.
Vec2 sine_and_cosine(double radians) {
    const double square = radians * radians;
    double sine = 1.0;
    double cosine = 1.0;
    for (int n = 16; n > 0; n -= 2) {
        sine = 1.0 - (sine * square * (1.0 / (n * (n + 1))));
        cosine = 1.0 - (cosine * square * (1.0 / (n * (n - 1))));
    }
    return {sine * radians, cosine};
}

// For a slope from 0 to 1. Halving the angle twice makes the series converge quickly.
double arctangent_degrees(double slope) {
    for (int halving = 0; halving < 2; ++halving) {
        slope /= 1.0 + std::sqrt(1.0 + (slope * slope));
    }
    double sum = 0.0;
    for (int n = 23; n > 0; n -= 2) {
        sum = (1.0 / n) - (sum * slope * slope);
    }
    return 4.0 * slope * sum / radians_per_degree;
}

[[gnu::noinline]] Vec2 turned_by_angle(Vec2 facing, Vec2 wanted, double most_degrees, double under_the_cosine) {
    const Vec2 local = to_local(wanted, facing);
    const bool falls_short = local.y < under_the_cosine && std::abs(local.x) > rounding;
    const double apart = falls_short ? std::copysign(180.0, local.x) : degrees_of(local);
    return std::abs(apart) <= most_degrees
               ? wanted
               : direction_at(degrees_of(facing) + (apart > 0.0 ? most_degrees : -most_degrees));
}

}  // namespace

Vec2 direction_at(double degrees) {
    // Most hits are not turned at all.
    if (degrees == 0.0) {
        return forward;
    }
    const double within_turn = std::abs(degrees) < 360.0 ? degrees : std::fmod(degrees, 360.0);
    const double quarters = std::round(within_turn / 90.0);
    const Vec2 rest = sine_and_cosine((within_turn - (quarters * 90.0)) * radians_per_degree);
    switch ((static_cast<int>(quarters) + 4) % 4) {
        case 0:
            return rest;
        case 1:
            return {rest.y, -rest.x};
        case 2:
            return -rest;
        default:
            return {-rest.y, rest.x};
    }
}

double degrees_of(Vec2 direction) {
    const double across = std::abs(direction.x);
    const double ahead = std::abs(direction.y);
    if (across == 0.0 && ahead == 0.0) {
        return 0.0;
    }
    const double acute =
        across <= ahead ? arctangent_degrees(across / ahead) : 90.0 - arctangent_degrees(ahead / across);
    const double unsigned_angle = direction.y < 0.0 ? 180.0 - acute : acute;
    return direction.x < 0.0 ? -unsigned_angle : unsigned_angle;
}

// The cosine's series lies alternately under and over it, so its first terms nearly always save the trigonometry.
Vec2 turned_toward(Vec2 facing, Vec2 wanted, double most_degrees) {
    const double square = (most_degrees * radians_per_degree) * (most_degrees * radians_per_degree);
    const double over_the_cosine = 1.0 + rounding - (square * (0.5 - (square * (1.0 / 24.0))));
    return most_degrees > 0.0 && dot(facing, wanted) >= over_the_cosine
               ? wanted
               : turned_by_angle(facing, wanted, most_degrees, 1.0 - rounding - (square * 0.5));
}

}  // namespace campwatch
